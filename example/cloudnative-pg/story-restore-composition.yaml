apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-cloudnative-pg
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
        sizes:
          small: {cpu: 500m, memory: 1Gi}
          large: {cpu: "4", memory: 16Gi}
        access:
          - namespaces: [team-a]
            allow: [restore]
            servers: [test-cluster]
        cloudNativePG:
          backup:
            bucket: s3://example-backups/postgres
            region: eu-central-1
            servers:
              test-cluster: s3://example-backups/by-hand/test-cluster
