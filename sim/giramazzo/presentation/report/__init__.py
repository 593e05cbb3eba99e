"""The balance report's words and pictures."""
