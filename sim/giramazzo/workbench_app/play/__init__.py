"""Games against the computer players: their files, the one in play, and its table."""
