"""`report`: the survey, its experiments, a test for each finding, and remedies."""
