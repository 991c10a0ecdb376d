"""The gRPC server: TLS, health, metrics and logs."""
