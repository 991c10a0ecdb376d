# The XR that Crossplane creates for claim.yaml. Give this file to `render`, and apply the claim to a cluster.
apiVersion: platform.example.org/v1
kind: XPostgres
metadata:
  name: orders-x7k2p
spec:
  storageGB: 20
  claimRef:
    apiVersion: platform.example.org/v1
    kind: PostgresClaim
    name: orders
    namespace: team-a
  writeConnectionSecretToRef:
    name: orders-x7k2p
    namespace: crossplane-system
