"""What tuning found: its short answer, and its page."""
