"""Every use of numba's internals. Each primitive has a plain-Python body too, for the JIT off."""
