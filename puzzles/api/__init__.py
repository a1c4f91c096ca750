"""The replies that the API and the commands share."""
