"""The log of real games, as a designer keeps it in a spreadsheet."""
