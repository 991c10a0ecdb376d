"""The protobuf edge: lazy reads of a request, and direct writes of a response."""
