apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabase
metadata:
  name: orders
  namespace: team-a
spec:
  engine: postgres
  version: "16"
  size: small
  writeConnectionSecretToRef:
    name: db-conn
