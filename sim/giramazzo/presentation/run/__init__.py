"""A run's figures as tables and plots."""
