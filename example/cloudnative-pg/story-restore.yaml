# A restored server gets the login that the XR sets.
#   function-database simulate story-restore.yaml story-restore-composition.yaml
apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabase
metadata:
  name: recovered-test-cluster
  namespace: team-a
spec:
  engine: postgres
  version: "16"
  database: test
  credentials:
    secretRef:
      name: test-postgres
  restoreFrom:
    server: test-cluster
  writeConnectionSecretToRef:
    name: db-conn
---
# The team's own Secret, with neither the operator's type nor its label.
apiVersion: v1
kind: Secret
metadata:
  name: test-postgres
  namespace: team-a
stringData:
  username: test
  password: an-example-password
---
# The source, created by hand. Its database `test` belongs to another user.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: test-cluster
  namespace: team-a
spec:
  instances: 1
  imageName: ghcr.io/cloudnative-pg/postgresql:16-system-trixie
  storage:
    size: 20Gi
  bootstrap:
    initdb:
      database: test
      owner: app
  backup:
    barmanObjectStore:
      destinationPath: s3://example-backups/by-hand
      s3Credentials:
        inheritFromIAMRole: true
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: test-cluster
  namespace: team-a
spec:
  cluster:
    name: test-cluster
  schedule: "0 0 0 * * *"
  immediate: true
