"""Output folders: locking them, checkpoints, and writing and reading a run."""
