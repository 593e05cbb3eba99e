"""The kit to print. It needs only the settings, so it is quick and never waits for numba."""
