"""One game, a decision at a time, and the file in which it is saved."""
