"""The rules as a form: its words, its fields, and what typing in them does."""
