apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-alibaba-rds
spec:
  compositeTypeRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: XSQLDatabase
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: database
      functionRef:
        name: function-database
      input:
        apiVersion: database.fn.crossplane.io/v1alpha1
        kind: Settings
        backend: alibaba-rds
        installation: example
        sizes:
          small:
            instanceClass: {postgres: rds.pg.s1.small, mysql: rds.mysql.s1.small}
          large:
            instanceClass: {postgres: rds.pg.c1.large, mysql: rds.mysql.c1.large}
        # The provider does not always report the port. Check this one against your own instances.
        fallback:
          port: {postgres: 3433}
        alibaba:
          # The endpoint is always public: list your cluster's outgoing addresses.
          securityIPList: [203.0.113.0/24]
