# A field that the installed CRD lacks is reported once and never sent, so it causes no update loop.
#   function-database simulate xr.yaml story-missing-field-composition.yaml
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-zalando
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
        backend: zalando
        installation: example
        sizes:
          small: {cpu: 500m, memory: 1Gi}
          large: {cpu: "4", memory: 16Gi}
        zalando:
          backup:
            bucket: s3://example-backups/postgres
            region: eu-central-1
        # The postgresql resource has no such field. The other override is applied.
        overrides:
          server:
            spec:
              persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
              enableShmVolume: false
