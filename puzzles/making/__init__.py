"""Boards to order, and the site's own board of the day."""
