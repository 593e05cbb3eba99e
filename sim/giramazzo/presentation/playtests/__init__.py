"""The page and the answer of `playtests`."""
