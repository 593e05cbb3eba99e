"""The built-in players. Each uses only the public policy API, and is found by its entry point."""
