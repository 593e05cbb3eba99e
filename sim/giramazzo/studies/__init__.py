"""Commands that run several matchups, and draw conclusions from them."""
