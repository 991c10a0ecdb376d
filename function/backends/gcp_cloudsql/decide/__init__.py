"""Cloud SQL's rules: which specs are allowed, and what is sent, given the current state of the instances."""
