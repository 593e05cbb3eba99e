"""`tune`: a search for small changes that meet the goals."""
