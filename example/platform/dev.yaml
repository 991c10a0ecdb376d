apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-dev
  labels: {environment: dev}
spec:
  compositeTypeRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: SQLDatabase
  mode: Pipeline
  pipeline:
    - step: database
      functionRef:
        name: function-database
      input:
        apiVersion: database.fn.crossplane.io/v1alpha1
        kind: Settings
        backend: cloudnative-pg
        installation: example
        # The same size names as in production, so that one XR works in both.
        sizes:
          small: {cpu: 250m, memory: 512Mi}
          large: {cpu: "1", memory: 2Gi}
        # No caBundle is needed, because the operator has its own CA.
        sslmode: verify-full
        defaults:
          formats: [libpq]
        limits:
          extensions: [citext, pg_trgm, pgcrypto, vector]
          secretAnnotations: [reflector.v1.k8s.emberstack.com/*]
        tagsFrom:
          labels: {example.org/cost-center: cost-center}
        monitoring: {queryInsights: true}
