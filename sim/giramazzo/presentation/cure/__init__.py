"""What curing found: its short answer, and its page."""
