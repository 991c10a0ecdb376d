"""A local Crossplane and simulated providers. It knows the function only by its protocol."""
