"""Rules in a spreadsheet: one setting a row, one version a column. See docs/spreadsheets.md."""
