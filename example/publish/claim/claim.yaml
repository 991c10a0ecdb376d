# A claim of the platform team's own schema.
apiVersion: platform.example.org/v1
kind: PostgresClaim
metadata:
  name: orders
  namespace: team-a
spec:
  storageGB: 20
  writeConnectionSecretToRef:
    name: db-conn
