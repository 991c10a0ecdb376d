# For `crossplane render`, while `function-database serve --insecure` is running.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-database
  annotations:
    render.crossplane.io/runtime: Development
spec:
  package: registry.example.com/function-database:v0.2.0
