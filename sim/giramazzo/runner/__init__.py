"""From a number of games to batches on threads, and back to figures."""
