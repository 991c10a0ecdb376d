"""Step 6: the desired composed resources, and how the observed ones differ from them."""
