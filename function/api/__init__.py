"""The public API: models of the XR, its status and the function's inputs."""

GROUP = "database.fn.crossplane.io"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"
