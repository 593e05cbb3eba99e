"""What the commands share: their options, the two streams, and the exit status."""
