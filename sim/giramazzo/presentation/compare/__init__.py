"""A comparison, as a short answer and as a page."""
