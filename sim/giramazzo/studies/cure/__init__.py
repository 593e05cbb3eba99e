"""Curing a game: finding the levers, and checking each cure by the report's own tests."""
