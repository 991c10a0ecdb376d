# An XR that uses the platform team's own XRD.
apiVersion: platform.example.org/v1
kind: Postgres
metadata:
  name: orders
  namespace: team-a
spec:
  storageGB: 20
