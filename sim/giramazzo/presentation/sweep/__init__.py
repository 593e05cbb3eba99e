"""What a sweep found: its short answer, and its page."""
