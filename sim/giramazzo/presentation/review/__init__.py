"""A game's review, in words and a picture."""
