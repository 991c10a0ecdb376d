# A claim that uses the platform team's own XRD.
apiVersion: platform.example.org/v1
kind: PostgresClaim
metadata:
  name: orders
  namespace: team-a
spec:
  storageGB: 20
  writeConnectionSecretToRef:
    name: db-conn
