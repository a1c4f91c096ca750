"""Browsing the stored puzzles."""
