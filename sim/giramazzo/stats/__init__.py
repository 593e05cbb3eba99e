"""From the rows of games to estimates, and the figures of balance."""
