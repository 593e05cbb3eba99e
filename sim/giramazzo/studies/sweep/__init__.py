"""`sweep`: a grid of rules, and how each figure responds across it."""
