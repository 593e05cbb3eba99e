"""An audit for people: its sentences, its plots and tables, and its page."""
