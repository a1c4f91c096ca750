"""The game's own puzzles: their files, importing them, and the feed that fetches each day's."""
