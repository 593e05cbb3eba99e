"""Fitting a policy's networks by policy gradient: each choice is credited with what followed it."""
