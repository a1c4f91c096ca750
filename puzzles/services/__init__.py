"""What the site does. Nothing here knows of requests or responses."""
