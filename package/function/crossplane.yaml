apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-database
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Builds SQL databases and publishes a complete connection Secret.
spec:
  # Earlier releases can neither compose a Secret nor read one by name.
  crossplane:
    version: ">=v2.0.0"
