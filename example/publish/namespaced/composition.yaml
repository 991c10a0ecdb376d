apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: postgres
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: Postgres
  mode: Pipeline
  pipeline:
    # Your existing step, unchanged.
    - step: resources
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: database
            base:
              apiVersion: postgresql.cnpg.io/v1
              kind: Cluster
              spec:
                instances: 1
            patches:
              - fromFieldPath: metadata.name
                toFieldPath: metadata.name
              - fromFieldPath: spec.storageGB
                toFieldPath: spec.storage.size
                transforms:
                  - {type: string, string: {type: Format, fmt: "%vGi"}}
    # The added step. Its input needs only apiVersion and kind.
    - step: publish
      functionRef:
        name: function-database
      input:
        apiVersion: database.fn.crossplane.io/v1alpha1
        kind: Publish
        secret:
          formats: [libpq]
