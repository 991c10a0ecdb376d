# WAL-G backups work, and the function reports the two settings that are in the wrong place.
#   function-database simulate story-backups.yaml story-backups-composition.yaml
apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabase
metadata:
  name: orders
  namespace: team-a
spec:
  engine: postgres
  version: "16"
  backup:
    schedule: "30 00 * * *"
    retentionDays: 7
  writeConnectionSecretToRef:
    name: db-conn
