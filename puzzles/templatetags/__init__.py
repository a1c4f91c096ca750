"""The site's own template tags and filters."""
