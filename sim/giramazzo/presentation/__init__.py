"""Figures into words, tables, plots and pages."""
