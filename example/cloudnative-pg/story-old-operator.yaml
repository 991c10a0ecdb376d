# An operator without the Database kind or the backup plugin. The function reports both, and applies the rest.
#   function-database simulate story-old-operator.yaml story-old-operator-composition.yaml
apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabase
metadata:
  name: orders
  namespace: team-a
spec:
  engine: postgres
  version: "16"
  databases:
    - name: reports
  writeConnectionSecretToRef:
    name: db-conn
