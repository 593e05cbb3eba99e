"""`audit`: a one-at-a-time sensitivity analysis of every setting."""
