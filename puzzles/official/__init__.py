"""The game's own puzzles: finding the files, reading them and storing them."""
