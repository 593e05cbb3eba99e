"""The public functions, one for each command, and their results."""
