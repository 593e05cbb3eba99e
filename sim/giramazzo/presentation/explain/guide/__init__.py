"""The guide in words, as a file, and on the page."""
