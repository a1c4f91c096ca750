"""Playing a board: a game, its hints and advice, and its finish."""
