# The XR that Crossplane creates for claim.yaml. Give this file to `render`, and apply the claim to a cluster.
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
