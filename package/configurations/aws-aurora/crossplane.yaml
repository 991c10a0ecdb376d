# A template: package/assemble.py fills it in, and adds the XRD and the Composition.
apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: configuration-database-aws-aurora
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: SQL databases on Amazon Aurora.
spec:
  crossplane:
    version: ">=v2.0.0"
  dependsOn:
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: ${REPOSITORY}/function-database
      version: ">=${VERSION}"
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      package: ${PROVIDERS}/provider-aws-rds
      version: ">=v2.0.0"
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      package: ${PROVIDERS}/provider-aws-ec2
      version: ">=v2.0.0"
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      package: ${PROVIDERS}/provider-sql
      version: ">=v0.16.0"
