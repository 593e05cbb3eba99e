"""`trained`, widened for new rules: more features, and an option for each new action.

A judge turns into this when it learns such rules, starting from the weights that it had.
"""
