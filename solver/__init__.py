"""The app that knows words: word lists, rulings, evidence and the search."""
