"""`compare`: variants against a base, on paired games."""
