"""The panel: four judges learn the rules, play the same games, and are pooled into one."""
