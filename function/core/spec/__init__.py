"""Step 2: decides which parts of the spec can be applied now, and why the rest cannot."""
