"""A file for each part of the workbench. Each lists its `ROUTES`."""
