"""The public API: models of the XR, its status and the function's inputs."""
