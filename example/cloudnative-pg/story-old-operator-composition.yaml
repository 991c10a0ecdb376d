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
        # Used only if Crossplane cannot give the function the installed CRDs.
        providerVersion: "1.22"
        sizes:
          small: {cpu: 500m, memory: 1Gi}
          large: {cpu: "4", memory: 16Gi}
        cloudNativePG:
          backup:
            bucket: s3://example-backups/postgres
            region: eu-central-1
