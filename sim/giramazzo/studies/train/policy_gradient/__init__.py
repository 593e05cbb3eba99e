"""Fitting a policy's networks by policy gradient: an actor-critic method, in self-play."""
