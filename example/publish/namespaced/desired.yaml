# What the first step composes for xr.yaml. Pass it as --desired-resources to replace that step.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: database
  name: orders
spec:
  instances: 1
  storage:
    size: 20Gi
