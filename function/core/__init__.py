"""Pure decisions: no protobuf, clock, randomness, I/O or provider name."""
