"""What the studies share: plans, effects and verdicts, goals, and varied settings."""
