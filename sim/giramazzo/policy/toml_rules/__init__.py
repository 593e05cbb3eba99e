"""Policies written in words, in a TOML file. `docs/policies.md` is the guide.

A file is parsed into tables of numbers, which four fixed functions follow. So none of its text can
become code, and a new or edited file compiles nothing.
"""
