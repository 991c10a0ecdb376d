# An XR of the platform team's own schema.
apiVersion: platform.example.org/v1
kind: Postgres
metadata:
  name: orders
  namespace: team-a
spec:
  storageGB: 20
