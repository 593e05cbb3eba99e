"""The balance report: one file for each of its questions."""
