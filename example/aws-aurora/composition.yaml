apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-aws-aurora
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
        backend: aws-aurora
        installation: example
        region: eu-west-1
        sizes:
          small: {minCapacity: 0.5, maxCapacity: 4}  # Serverless v2
          large: {instanceClass: db.r7g.large}
        aws:
          # Your VPC, private subnets in two zones, and the addresses of your pods.
          vpcId: vpc-0123456789abcdef0
          subnetIds: [subnet-0123456789abcdef0, subnet-0123456789abcdef1]
          allowedCIDRs: [10.0.0.0/16]
