"""The number that marks derived data, such as indexes and solutions, with the code that made it."""

# Raise this when the same words would give other answers, or when an index or a stored solution
# changes its shape. `tests/test_derived_format.py` fails until you do.
FORMAT = 4
