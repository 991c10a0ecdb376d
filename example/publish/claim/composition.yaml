apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xpostgres
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: XPostgres
  writeConnectionSecretsToNamespace: crossplane-system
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
              apiVersion: database.aws.crossplane.io/v1beta1
              kind: RDSInstance
              spec:
                forProvider:
                  region: eu-west-1
                  engine: postgres
                  engineVersion: "16"
                  dbInstanceClass: db.t4g.medium
                  dbName: app
                  masterUsername: app
            patches:
              - fromFieldPath: spec.storageGB
                toFieldPath: spec.forProvider.allocatedStorage
    # The added step.
    - step: publish
      functionRef:
        name: function-database
      input:
        apiVersion: database.fn.crossplane.io/v1alpha1
        kind: Publish
