"""SIMD types for numba, and every use of its internals. `README.md` has a worked example."""
