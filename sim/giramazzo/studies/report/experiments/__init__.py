"""The games that one of the report's questions needs beyond the survey's matchups."""
