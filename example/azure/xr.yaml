apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabase
metadata:
  name: orders
  namespace: team-a
spec:
  engine: mysql
  version: "8.0"
  size: small
  storageGB: 20
  writeConnectionSecretToRef:
    name: db-conn
