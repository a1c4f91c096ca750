"""Measurements of speed and memory. `docs/figures.md` has the results."""
