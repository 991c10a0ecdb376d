# A template: package/assemble.py fills it in, and adds the XRD and the Composition.
apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: configuration-database-zalando
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: SQL databases on Zalando's Postgres operator. Install the operator and its RBAC first.
spec:
  crossplane:
    version: ">=v2.0.0"
  dependsOn:
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: ${REPOSITORY}/function-database
      version: ">=${VERSION}"
