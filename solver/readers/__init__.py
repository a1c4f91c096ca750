"""Reading files and pasted lists as people make them. Nothing here imports Django."""
