"""The words and pictures of `explain`."""
