"""Step 4: takes each password from generation to confirmation."""
