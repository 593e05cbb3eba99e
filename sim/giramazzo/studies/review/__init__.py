"""What decided one game: the chances as it went, its turning points and its worst moves."""
