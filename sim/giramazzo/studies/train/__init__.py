"""`train`: fitting a policy's networks by policy gradient, and its other parameters by CMA-ES."""
