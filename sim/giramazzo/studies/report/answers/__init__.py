"""Verdicts as plain data, on questions that the page answers whether or not there is a fault."""
