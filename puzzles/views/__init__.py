"""One module for each page. A view reads a form, calls a service and renders."""
