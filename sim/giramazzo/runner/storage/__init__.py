"""Output folders: locking them, checkpoints, fingerprints, and writing and reading a run."""
