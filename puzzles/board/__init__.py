"""One board's pages: the form, play and hints, the answers and the words."""
