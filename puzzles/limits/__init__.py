"""How much a client may ask for, and how it is told no."""
