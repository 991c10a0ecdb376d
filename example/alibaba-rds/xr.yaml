# What Crossplane makes of claim.yaml. `render` takes this file; a cluster takes the claim.
apiVersion: database.fn.crossplane.io/v1alpha1
kind: XSQLDatabase
metadata:
  name: orders-x7k2p
spec:
  engine: postgres
  version: "16"
  size: small
  storageGB: 20
  claimRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: SQLDatabaseClaim
    name: orders
    namespace: team-a
  writeConnectionSecretToRef:
    name: orders-x7k2p
    namespace: crossplane-system
