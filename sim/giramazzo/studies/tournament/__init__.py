"""`tournament`: a round robin of policies, and its equilibrium."""
