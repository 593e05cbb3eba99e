"""The words for the findings of `studies.report.findings`."""
