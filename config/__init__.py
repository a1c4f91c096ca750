"""How the site is configured, served and looked after."""
