"""The app that knows puzzles: the pages, the archive and official puzzles."""
