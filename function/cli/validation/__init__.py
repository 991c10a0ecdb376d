"""The checks behind `validate`. They read files and run the simulation; they need no cluster."""
