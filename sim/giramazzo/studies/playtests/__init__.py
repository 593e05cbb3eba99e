"""Real games beside simulated ones: whether they agree, and the pace at the table."""
