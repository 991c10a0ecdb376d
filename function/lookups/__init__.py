"""The only outbound I/O: cloud look-ups and the login probe."""
