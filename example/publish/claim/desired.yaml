# What the first step composes for xr.yaml. Pass it as --desired-resources to replace that step.
apiVersion: database.aws.crossplane.io/v1beta1
kind: RDSInstance
metadata:
  annotations:
    crossplane.io/composition-resource-name: database
spec:
  forProvider:
    region: eu-west-1
    engine: postgres
    engineVersion: "16"
    dbInstanceClass: db.t4g.medium
    dbName: app
    masterUsername: app
    allocatedStorage: 20
