"""What a report says first: the answer, the scorecard, and what to do next."""
