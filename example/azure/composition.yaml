apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-azure
spec:
  compositeTypeRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: SQLDatabase
  mode: Pipeline
  pipeline:
    - step: database
      functionRef:
        name: function-database
      input:
        apiVersion: database.fn.crossplane.io/v1alpha1
        kind: Settings
        backend: azure
        installation: example
        region: westeurope
        sizes:
          small: {instanceClass: GP_Standard_D2ds_v4}
          large: {instanceClass: GP_Standard_D8ds_v4}
        azure:
          subscriptionId: 00000000-0000-0000-0000-000000000000
          # It must exist. The function composes no resource group, because deleting one destroys its contents.
          resourceGroup: databases
          # Your cluster's outgoing addresses. For servers with no public address, set privateNetwork instead.
          allowedCIDRs: [203.0.113.0/24]
