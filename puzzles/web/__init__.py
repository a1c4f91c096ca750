"""What the views share: a board's request, rates, refusals as responses, and the drawing."""
