apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sqldatabase-production
  labels: {environment: production}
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
        backend: aws-rds
        installation: example
        region: eu-west-1
        sizes:
          small: {instanceClass: db.m7g.large}
          large: {instanceClass: db.r7g.2xlarge}
        aws:
          # Existing groups that your network team manages.
          subnetGroupName: databases
          securityGroupIds: [sg-0123456789abcdef0]
        sslmode: verify-full
        caBundle:
          # Amazon's CA bundle for the region.
          configMapRef: {name: rds-roots, namespace: crossplane-system, key: ca.crt}
        defaults:
          rotation: {every: 90d}
          serverParameters:
            postgres: {log_min_duration_statement: "1000"}
          formats: [libpq]
          deletionPolicy: Orphan
        floors:
          backupRetentionDays: 14
          highAvailability: true
          deletionProtection: true
        limits:
          extensions: [citext, pg_trgm, pgcrypto, vector]
          secretAnnotations: [reflector.v1.k8s.emberstack.com/*]
        tagsFrom:
          name: database
          namespace: team
          labels: {example.org/cost-center: cost-center}
        monitoring: {logs: true, queryInsights: true}
        pushSecret:
          storeRef: {name: vault}
          userPath: databases/{namespace}/{name}/users/{user}
