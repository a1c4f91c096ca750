"""Each view reads a form, calls one function and renders."""
