"""One module for each page. A view reads a form, calls one function and renders."""
