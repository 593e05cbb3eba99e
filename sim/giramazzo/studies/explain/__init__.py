"""`explain`: how good players play, and why the game comes out as it does."""
