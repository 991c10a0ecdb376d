apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-gcp-cloudsql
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
        backend: gcp-cloudsql
        installation: example
        region: europe-west1
        sizes:
          small: {instanceClass: db-custom-2-7680}
          large: {instanceClass: db-custom-8-30720}
        gcp:
          address: private
          # The network needs private services access.
          privateNetwork: projects/example/global/networks/main
