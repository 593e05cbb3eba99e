"""What the commands' functions share: their options, and their results' base classes."""
