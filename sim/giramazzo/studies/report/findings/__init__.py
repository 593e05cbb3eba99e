"""The tests that decide the report's findings. `registry` has them all by id."""
