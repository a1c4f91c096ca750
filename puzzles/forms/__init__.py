"""The parameters that the pages, the API and the commands take."""
