"""Step 7: conditions, status and the time until the next reconcile."""
