# The team keeps the administrator's login in a Secret of its own. See own-login-events.yaml.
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
  credentials:
    secretRef:
      name: orders-login
  writeConnectionSecretToRef:
    name: db-conn
