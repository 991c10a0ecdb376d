---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: sqldatabase-aws-aurora
  resourceVersion: "1"
  uid: 996ad860-2a9a-504f-8861-aeafd0b2ae29
spec:
  compositeTypeRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: XSQLDatabase
  mode: Pipeline
  pipeline:
  - functionRef:
      name: function-database
    input:
      apiVersion: database.fn.crossplane.io/v1alpha1
      aws:
        allowedCIDRs:
        - 10.0.0.0/16
        subnetIds:
        - subnet-0123456789abcdef0
        - subnet-0123456789abcdef1
        vpcId: vpc-0123456789abcdef0
      backend: aws-aurora
      installation: example
      kind: Settings
      region: eu-west-1
      sizes:
        large:
          instanceClass: db.r7g.large
        small:
          maxCapacity: 4
          minCapacity: 0.5
    step: database
  writeConnectionSecretsToNamespace: crossplane-system
---
apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabaseClaim
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - finalizer.apiextensions.crossplane.io
  generation: 3
  name: orders
  namespace: team-a
  resourceVersion: "207"
  uid: 59e06cf8-f390-5093-af2e-3685be593a25
spec:
  compositionRef:
    name: sqldatabase-aws-aurora
  credentials:
    rotation:
      token: "1"
  databases:
  - name: reports
  engine: postgres
  resourceRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: XSQLDatabase
    name: orders-52pjr
  size: small
  users:
  - access: readOnly
    name: reader
  version: "16"
  writeConnectionSecretToRef:
    name: db-conn
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    observedGeneration: 3
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    observedGeneration: 3
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    observedGeneration: 3
    reason: Published
    status: "True"
    type: ConnectionReady
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    observedGeneration: 3
    reason: Available
    status: "True"
    type: DatabaseAvailable
  - lastTransitionTime: '2026-01-01T00:02:10Z'
    observedGeneration: 3
    reason: Synced
    status: "True"
    type: CredentialsSynced
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    observedGeneration: 3
    reason: Applied
    status: "True"
    type: SpecApplied
  connection:
    endpoint: team-a-orders-6991858162da2346.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com
    evidence: echoed
    missing: []
    port: "5432"
    secretName: db-conn
    sources:
      endpoint: observed
      password: requested
      port: observed
      username: observed
  connectionDetails:
    lastPublishedTime: '2026-01-01T00:01:30Z'
  users:
  - evidence: acknowledged
    name: reader
    secretName: orders-reader-connection
    username: reader
---
apiVersion: database.fn.crossplane.io/v1alpha1
kind: XSQLDatabase
metadata:
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - composite.apiextensions.crossplane.io
  generation: 7
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-52pjr
  resourceVersion: "206"
  uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
spec:
  claimRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: SQLDatabaseClaim
    name: orders
    namespace: team-a
  compositionRef:
    name: sqldatabase-aws-aurora
  credentials:
    rotation:
      token: "1"
  databases:
  - name: reports
  engine: postgres
  resourceRefs:
  - apiVersion: ec2.aws.upbound.io/v1beta1
    kind: SecurityGroupIngressRule
    name: orders-cfa6af1c1e018c51-ingress-638e1131
  - apiVersion: ec2.aws.upbound.io/v1beta1
    kind: SecurityGroup
    name: orders-cfa6af1c1e018c51
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Database
    name: orders-cfa6af1c1e018c51-sql-database-reports-a6dcddb1
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-administrato-2ec1a7a7
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-owner-databa-0b445d05
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-owner-pg-rea-a4a377b2
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-owner-pg-wri-d003e3bc
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-owner-schema-209182ef
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-readonly-dat-9a4d4068
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-readonly-pg-b22ee67b
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-da-4b167755
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-pg-8150eb4b
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-pg-ba4c5830
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-reports-administ-6699eb09
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-access-reports-owner-da-600596dc
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Grant
    name: orders-cfa6af1c1e018c51-sql-rights-reader-readonly-65a68bc4
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: ProviderConfig
    name: orders-cfa6af1c1e018c51-sql
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-access-app-owner-dbe03cf1
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-access-app-readonly-d4a6723d
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-ee3c3393
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-access-reports-owner-f221ebd7
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: ClusterInstance
    name: orders-cfa6af1c1e018c51-1
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: ClusterParameterGroup
    name: orders-cfa6af1c1e018c51-aurora-postgresql16
  - apiVersion: rds.aws.upbound.io/v1beta1
    kind: SubnetGroup
    name: orders-cfa6af1c1e018c51
  - apiVersion: rds.aws.upbound.io/v1beta2
    kind: Cluster
    name: orders-cfa6af1c1e018c51
  - apiVersion: v1
    kind: Secret
    name: orders-cfa6af1c1e018c51-administrator
    namespace: crossplane-system
  - apiVersion: v1
    kind: Secret
    name: orders-cfa6af1c1e018c51-password-reader-3d094196
    namespace: crossplane-system
  - apiVersion: v1
    kind: Secret
    name: orders-cfa6af1c1e018c51-password
    namespace: crossplane-system
  - apiVersion: v1
    kind: Secret
    name: orders-cfa6af1c1e018c51-record
    namespace: crossplane-system
  - apiVersion: v1
    kind: Secret
    name: orders-reader-connection
    namespace: team-a
  size: small
  users:
  - access: readOnly
    name: reader
  version: "16"
  writeConnectionSecretToRef:
    name: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
    namespace: crossplane-system
status:
  claimConditionTypes:
  - ConnectionReady
  - DatabaseAvailable
  - CredentialsSynced
  - SpecApplied
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    observedGeneration: 7
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    reason: Published
    status: "True"
    type: ConnectionReady
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    reason: Available
    status: "True"
    type: DatabaseAvailable
  - lastTransitionTime: '2026-01-01T00:02:10Z'
    reason: Synced
    status: "True"
    type: CredentialsSynced
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    reason: Applied
    status: "True"
    type: SpecApplied
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    observedGeneration: 7
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    observedGeneration: 7
    reason: Available
    status: "True"
    type: Ready
  connection:
    endpoint: team-a-orders-6991858162da2346.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com
    evidence: echoed
    missing: []
    port: "5432"
    secretName: db-conn
    sources:
      endpoint: observed
      password: requested
      port: observed
      username: observed
  connectionDetails:
    lastPublishedTime: '2026-01-01T00:01:30Z'
  users:
  - evidence: acknowledged
    name: reader
    secretName: orders-reader-connection
    username: reader
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: security-group
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: sg-00000000000000003
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "57"
  uid: 9d58db4d-28b7-56fc-9b12-db9a3e9d0769
spec:
  forProvider:
    description: Made by function-database
    name: team-a-orders-6991858162da2346-20260101000010
    region: eu-west-1
    vpcId: vpc-0123456789abcdef0
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  - LateInitialize
  providerConfigRef:
    name: default
status:
  atProvider:
    description: Made by function-database
    id: sg-00000000000000003
    name: team-a-orders-6991858162da2346-20260101000010
    ownerId: "123456789012"
    region: eu-west-1
    vpcId: vpc-0123456789abcdef0
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: SecurityGroupIngressRule
metadata:
  annotations:
    crossplane.io/composition-resource-name: ingress-638e1131
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: sgr-00000000000000004
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-ingress-638e1131
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "59"
  uid: d35aeaf3-5d1d-535a-a31a-22133ddf5f3d
spec:
  forProvider:
    cidrIpv4: 10.0.0.0/16
    fromPort: 5432
    ipProtocol: tcp
    region: eu-west-1
    securityGroupId: sg-00000000000000003
    securityGroupIdRef:
      name: orders-cfa6af1c1e018c51
    toPort: 5432
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  - LateInitialize
  providerConfigRef:
    name: default
status:
  atProvider:
    cidrIpv4: 10.0.0.0/16
    fromPort: 5432
    id: sgr-00000000000000004
    ipProtocol: tcp
    region: eu-west-1
    securityGroupId: sg-00000000000000003
    securityGroupRuleId: sgr-00000000000000004
    toPort: 5432
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Database
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-database-reports
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reports
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-database-reports-a6dcddb1
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "199"
  uid: 4df2f065-ecff-52cf-bc07-6ff6b3ee09e3
spec:
  forProvider:
    encoding: UTF8
    owner: reports:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  - LateInitialize
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:administrator
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-administrato-2ec1a7a7
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-administrato-2ec1a7a7
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "187"
  uid: 4baeee02-b9b3-5ecd-9f1b-400dbac56b82
spec:
  forProvider:
    memberOf: app:owner
    role: app
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-owner-databa-0b445d05
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-owner-databa-0b445d05
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "177"
  uid: ef8bdc6a-9d29-5791-9e94-d6678ba6b4de
spec:
  forProvider:
    database: app
    privileges:
    - CONNECT
    - CREATE
    - TEMPORARY
    revokePublicOnDb: true
    role: app:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-pg_read_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-owner-pg-rea-a4a377b2
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-owner-pg-rea-a4a377b2
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "185"
  uid: f3cf4d43-6a2c-560d-9a2a-5c77331b913b
spec:
  forProvider:
    memberOf: pg_read_all_data
    role: app:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-pg_write_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-owner-pg-wri-d003e3bc
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-owner-pg-wri-d003e3bc
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "183"
  uid: 312a6ee4-fdec-5229-86e2-e0df521cf306
spec:
  forProvider:
    memberOf: pg_write_all_data
    role: app:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-schema
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-owner-schema-209182ef
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-owner-schema-209182ef
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "186"
  uid: 5981de99-b8e5-5048-a219-ab103e9cf914
spec:
  forProvider:
    database: app
    privileges:
    - USAGE
    - CREATE
    role: app:owner
    schema: public
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readOnly-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-readonly-dat-9a4d4068
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readonly-dat-9a4d4068
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "181"
  uid: 5bdcce0f-16bb-56e0-ae00-36ef8437f653
spec:
  forProvider:
    database: app
    privileges:
    - CONNECT
    role: app:readonly
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readOnly-pg_read_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-readonly-pg-b22ee67b
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readonly-pg-b22ee67b
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "189"
  uid: 7aae4a9a-e6b4-5a28-a978-e42b2ab8d101
spec:
  forProvider:
    memberOf: pg_read_all_data
    role: app:readonly
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-da-4b167755
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-da-4b167755
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "188"
  uid: 0962b5eb-2409-5618-b05f-8569ea0dc35d
spec:
  forProvider:
    database: app
    privileges:
    - CONNECT
    - TEMPORARY
    role: app:readwrite
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite-pg_read_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-pg-8150eb4b
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-pg-8150eb4b
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "182"
  uid: 591315a4-dbca-5cc7-af08-cbeeac98178b
spec:
  forProvider:
    memberOf: pg_read_all_data
    role: app:readwrite
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite-pg_write_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-pg-ba4c5830
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-pg-ba4c5830
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "184"
  uid: f2b6f9a7-531d-5d97-9bf1-4177c33e5070
spec:
  forProvider:
    memberOf: pg_write_all_data
    role: app:readwrite
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-reports:administrator
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-reports-administ-6699eb09
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-reports-administ-6699eb09
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "176"
  uid: 595487c4-7068-50fa-9768-19972d22e2cd
spec:
  forProvider:
    memberOf: reports:owner
    role: app
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-reports:owner-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-access-reports-owner-da-600596dc
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-reports-owner-da-600596dc
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "194"
  uid: d9ecf479-5e69-5001-b864-c71de51185a2
spec:
  forProvider:
    database: reports
    privileges:
    - CONNECT
    - CREATE
    - TEMPORARY
    revokePublicOnDb: true
    role: reports:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-rights-reader:readOnly:app
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-cfa6af1c1e018c51-sql-rights-reader-readonly-65a68bc4
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:50Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-rights-reader-readonly-65a68bc4
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "200"
  uid: 3ee7f4b1-8ab4-559d-89da-7081ce440b06
spec:
  forProvider:
    memberOf: app:readonly
    role: reader
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-config
    database.fn.crossplane.io/logins: sql-login-reader sql-rights-reader:readOnly:app
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/table-rights: predefined-roles
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - in-use.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "102"
  uid: 2b173f18-8c74-5e19-a7d4-3212f74017a8
spec:
  credentials:
    connectionSecretRef:
      name: orders-cfa6af1c1e018c51-administrator
      namespace: crossplane-system
    source: PostgreSQLConnectionSecret
  sslMode: require
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app:owner
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-owner-dbe03cf1
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "175"
  uid: 9b99a42f-1ce6-52a0-90ea-5e234201500b
spec:
  forProvider:
    privileges:
      bypassRls: false
      createDb: false
      createRole: false
      inherit: true
      login: false
      replication: false
      superUser: false
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  atProvider:
    privilegesAsClauses:
    - NOSUPERUSER
    - INHERIT
    - NOCREATEDB
    - NOCREATEROLE
    - NOLOGIN
    - NOREPLICATION
    - NOBYPASSRLS
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readOnly
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app:readonly
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readonly-d4a6723d
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "171"
  uid: 734cdcf0-7107-550a-8e99-18ca5b1be1b7
spec:
  forProvider:
    privileges:
      bypassRls: false
      createDb: false
      createRole: false
      inherit: true
      login: false
      replication: false
      superUser: false
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  atProvider:
    privilegesAsClauses:
    - NOSUPERUSER
    - INHERIT
    - NOCREATEDB
    - NOCREATEROLE
    - NOLOGIN
    - NOREPLICATION
    - NOBYPASSRLS
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app:readwrite
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-app-readwrite-ee3c3393
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "174"
  uid: 21d1bd6c-49e3-5d81-a799-5af7da862936
spec:
  forProvider:
    privileges:
      bypassRls: false
      createDb: false
      createRole: false
      inherit: true
      login: false
      replication: false
      superUser: false
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  atProvider:
    privilegesAsClauses:
    - NOSUPERUSER
    - INHERIT
    - NOCREATEDB
    - NOCREATEROLE
    - NOLOGIN
    - NOREPLICATION
    - NOBYPASSRLS
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-reports:owner
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reports:owner
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-access-reports-owner-f221ebd7
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "172"
  uid: 9a6d4ea7-39e3-582e-bf94-fec1a5f9d685
spec:
  forProvider:
    privileges:
      bypassRls: false
      createDb: false
      createRole: false
      inherit: true
      login: false
      replication: false
      superUser: false
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
status:
  atProvider:
    privilegesAsClauses:
    - NOSUPERUSER
    - INHERIT
    - NOCREATEDB
    - NOCREATEROLE
    - NOLOGIN
    - NOREPLICATION
    - NOBYPASSRLS
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-login-reader
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reader
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
    database.fn.crossplane.io/rights: sql-rights-reader:readOnly:app
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "173"
  uid: 7bafb091-c361-5517-82a8-4d3d0809e9f9
spec:
  forProvider:
    configurationParameters:
    - name: role
      value: app:readonly
    passwordSecretRef:
      key: password
      name: orders-cfa6af1c1e018c51-password-reader-3d094196
      namespace: crossplane-system
    privileges:
      bypassRls: false
      createDb: false
      createRole: false
      inherit: true
      login: true
      replication: false
      superUser: false
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: orders-cfa6af1c1e018c51-sql
  writeConnectionSecretToRef:
    name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
    namespace: crossplane-system
status:
  atProvider:
    configurationParameters:
    - name: role
      value: app:readonly
    privilegesAsClauses:
    - NOSUPERUSER
    - INHERIT
    - NOCREATEDB
    - NOCREATEROLE
    - LOGIN
    - NOREPLICATION
    - NOBYPASSRLS
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:21Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: ClusterInstance
metadata:
  annotations:
    crossplane.io/composition-resource-name: instance-1
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-6991858162da2346-1
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-1
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "72"
  uid: 1bb138f7-5f19-587c-8a25-fb174eabf441
spec:
  forProvider:
    applyImmediately: true
    clusterIdentifier: team-a-orders-6991858162da2346
    clusterIdentifierRef:
      name: orders-cfa6af1c1e018c51
    engine: aurora-postgresql
    instanceClass: db.serverless
    publiclyAccessible: false
    region: eu-west-1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    name: default
status:
  atProvider:
    applyImmediately: true
    arn: arn:aws:rds:eu-west-1:123456789012:db:team-a-orders-6991858162da2346-1
    autoMinorVersionUpgrade: true
    clusterIdentifier: team-a-orders-6991858162da2346
    dbSubnetGroupName: team-a-orders-6991858162da2346
    dbiResourceId: db-00000000000000000000000006
    endpoint: team-a-orders-6991858162da2346-1.c9akciq32xyz.eu-west-1.rds.amazonaws.com
    engine: aurora-postgresql
    engineVersion: "16.8"
    engineVersionActual: "16.8"
    id: team-a-orders-6991858162da2346-1
    instanceClass: db.serverless
    port: 5432
    publiclyAccessible: false
    region: eu-west-1
    writer: true
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: ClusterParameterGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: parameters-aurora-postgresql16
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-6991858162da2346-aurora-postgresql16
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-aurora-postgresql16
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "44"
  uid: 7dbed579-ec83-5f9b-8aa3-1c40e858acfc
spec:
  forProvider:
    family: aurora-postgresql16
    region: eu-west-1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    name: default
status:
  atProvider:
    arn: arn:aws:rds:eu-west-1:123456789012:cluster-pg:team-a-orders-6991858162da2346-aurora-postgresql16
    description: Managed by Terraform
    family: aurora-postgresql16
    id: team-a-orders-6991858162da2346-aurora-postgresql16
    region: eu-west-1
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: rds.aws.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-group
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-6991858162da2346
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "43"
  uid: a4c08562-50fa-5599-939c-eb6f2a83a362
spec:
  forProvider:
    description: Made by function-database
    region: eu-west-1
    subnetIds:
    - subnet-0123456789abcdef0
    - subnet-0123456789abcdef1
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    name: default
status:
  atProvider:
    arn: arn:aws:rds:eu-west-1:123456789012:subgrp:team-a-orders-6991858162da2346
    description: Made by function-database
    id: team-a-orders-6991858162da2346
    region: eu-west-1
    subnetIds:
    - subnet-0123456789abcdef0
    - subnet-0123456789abcdef1
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: rds.aws.upbound.io/v1beta2
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: server
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-6991858162da2346
    database.fn.crossplane.io/address: team-a-orders-6991858162da2346.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com:5432
    database.fn.crossplane.io/applied: '{"format":1,"backend":"aws-aurora","names":{"owner":"SQLDatabaseClaim/team-a/orders","object":"orders-cfa6af1c1e018c51","cloud":"team-a-orders-6991858162da2346","namespace":"crossplane-system","archive":"example/team-a/sqldatabaseclaim/orders"},"incarnation":"20260101000010","spec":{"engine":"postgres","version":"16","size":"small","highAvailability":false,"database":"app","credentials":{"username":"app","rotation":{"token":"1"}},"backup":{"retentionDays":7},"databases":[{"name":"reports"}],"users":[{"name":"reader","database":"app","access":"readOnly"}],"deletionPolicy":"Delete","deletionProtection":false},"defaults":{"size":"small","high_availability":false,"backup":{"retentionDays":7}},"pinned":{"installation":"example","providerConfigRef":{"name":"default","kind":"ClusterProviderConfig"},"region":"eu-west-1","aws.vpcId":"vpc-0123456789abcdef0","aws.storageEncrypted":true,"aws.kmsKeyId":null,"aws.managedPassword":false},"size":{"minCapacity":0.5,"maxCapacity":4.0},"clean_input":"e386b884d0558a35"}'
    database.fn.crossplane.io/memory: '{"accounts":{"":{"logins":[{"evidence":"echoed","fingerprint":"b68343f2cfb855a6","revision":1,"given":true,"exposed":true}],"token":"1","rotated_at":1767225610},"reader":{"logins":[{"evidence":"acknowledged","fingerprint":"ff8762cf6954e0b9","revision":1,"given":true,"exposed":true}],"rotated_at":1767225610,"secret_name":"orders-reader-connection"}},"identity":"cluster-00000000000000000000000005","provider_address":"team-a-orders-6991858162da2346.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com:5432","has_served":true,"fields_input":"e386b884d0558a35","fields_checked_at":1767225690,"claim_secret":"db-conn","claim_input":"e386b884d0558a35"}'
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "203"
  uid: be6c2a5f-4160-5145-8695-c628496b208d
spec:
  forProvider:
    allowMajorVersionUpgrade: true
    applyImmediately: true
    backupRetentionPeriod: 7
    copyTagsToSnapshot: true
    databaseName: app
    dbClusterParameterGroupName: team-a-orders-6991858162da2346-aurora-postgresql16
    dbSubnetGroupName: team-a-orders-6991858162da2346
    deleteAutomatedBackups: false
    deletionProtection: false
    engine: aurora-postgresql
    engineVersion: "16"
    finalSnapshotIdentifier: team-a-orders-6991858162da2346-final-20260101000010
    masterPasswordSecretRef:
      key: password
      name: orders-cfa6af1c1e018c51-password
      namespace: crossplane-system
    masterUsername: app
    port: 5432
    region: eu-west-1
    serverlessv2ScalingConfiguration:
      maxCapacity: 4
      minCapacity: 0.5
    storageEncrypted: true
    vpcSecurityGroupIdRefs:
    - name: orders-cfa6af1c1e018c51
    vpcSecurityGroupIds:
    - sg-00000000000000003
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    name: default
  writeConnectionSecretToRef:
    name: orders-cfa6af1c1e018c51-provider
    namespace: crossplane-system
status:
  atProvider:
    allowMajorVersionUpgrade: true
    applyImmediately: true
    arn: arn:aws:rds:eu-west-1:123456789012:cluster:team-a-orders-6991858162da2346
    availabilityZones:
    - eu-west-1a
    - eu-west-1b
    - eu-west-1c
    backupRetentionPeriod: 7
    clusterMembers:
    - team-a-orders-6991858162da2346-1
    clusterResourceId: cluster-00000000000000000000000005
    copyTagsToSnapshot: true
    databaseName: app
    dbClusterParameterGroupName: team-a-orders-6991858162da2346-aurora-postgresql16
    dbSubnetGroupName: team-a-orders-6991858162da2346
    deleteAutomatedBackups: false
    deletionProtection: false
    endpoint: team-a-orders-6991858162da2346.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com
    engine: aurora-postgresql
    engineMode: provisioned
    engineVersion: "16"
    engineVersionActual: "16.8"
    finalSnapshotIdentifier: team-a-orders-6991858162da2346-final-20260101000010
    id: team-a-orders-6991858162da2346
    masterUsername: app
    port: 5432
    preferredBackupWindow: 03:00-03:30
    preferredMaintenanceWindow: sun:05:00-sun:05:30
    readerEndpoint: team-a-orders-6991858162da2346.cluster-ro-c9akciq32xyz.eu-west-1.rds.amazonaws.com
    region: eu-west-1
    serverlessv2ScalingConfiguration:
      maxCapacity: 4
      minCapacity: 0.5
    storageEncrypted: true
    vpcSecurityGroupIds:
    - sg-00000000000000003
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: v1
data:
  database: YXBw
  endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  host: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vdGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmUmdXNlcj1hcHAmcGFzc3dvcmQ9Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  port: NTQzMg==
  provider: YXdzLWF1cm9yYQ==
  reader-endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL2FwcDpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMTFAdGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmU=
  username: YXBw
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:10Z'
  name: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "97"
  uid: 0df2c324-4b3b-5e4b-8574-770c7c601dc4
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  database: YXBw
  endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  host: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vdGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmUmdXNlcj1hcHAmcGFzc3dvcmQ9Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  port: NTQzMg==
  provider: YXdzLWF1cm9yYQ==
  reader-endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL2FwcDpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMTFAdGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmU=
  username: YXBw
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:01:30Z'
  name: db-conn
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabaseClaim
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "100"
  uid: 0e0d1ce5-d1bf-5fa3-ad2e-16ac0f4a09ce
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  port: NTQzMg==
  username: YXBw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: administrator
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-administrator
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "82"
  uid: 1643c509-5bbe-5a87-bfa6-51b5ed07a83a
type: Opaque
---
apiVersion: v1
data:
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  username: YXBw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: password
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:10Z'
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-password
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "17"
  uid: bcc896de-3c61-523e-973c-052f16456e28
type: Opaque
---
apiVersion: v1
data:
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEy
  username: cmVhZGVy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: password-reader
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:10Z'
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-password-reader-3d094196
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "18"
  uid: 77b34e74-5631-5a71-b8ce-97b9d6bab10a
type: Opaque
---
apiVersion: v1
data:
  attribute.master_password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEx
  endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  master_username: YXBw
  port: NTQzMg==
  reader_endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:20Z'
  name: orders-cfa6af1c1e018c51-provider
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: rds.aws.upbound.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Cluster
    name: orders-cfa6af1c1e018c51
    uid: be6c2a5f-4160-5145-8695-c628496b208d
  resourceVersion: "60"
  uid: 0154a6f6-0e6c-52c4-b709-95aaead8423e
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  memory: eyJhY2NvdW50cyI6eyIiOnsibG9naW5zIjpbeyJldmlkZW5jZSI6ImVjaG9lZCIsImZpbmdlcnByaW50IjoiYjY4MzQzZjJjZmI4NTVhNiIsInJldmlzaW9uIjoxLCJnaXZlbiI6dHJ1ZSwiZXhwb3NlZCI6dHJ1ZX1dLCJ0b2tlbiI6IjEiLCJyb3RhdGVkX2F0IjoxNzY3MjI1NjEwfSwicmVhZGVyIjp7ImxvZ2lucyI6W3siZXZpZGVuY2UiOiJhY2tub3dsZWRnZWQiLCJmaW5nZXJwcmludCI6ImZmODc2MmNmNjk1NGUwYjkiLCJyZXZpc2lvbiI6MSwiZ2l2ZW4iOnRydWUsImV4cG9zZWQiOnRydWV9XSwicm90YXRlZF9hdCI6MTc2NzIyNTYxMCwic2VjcmV0X25hbWUiOiJvcmRlcnMtcmVhZGVyLWNvbm5lY3Rpb24ifX0sImlkZW50aXR5IjoiY2x1c3Rlci0wMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwNSIsInByb3ZpZGVyX2FkZHJlc3MiOiJ0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDYuY2x1c3Rlci1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tOjU0MzIiLCJoYXNfc2VydmVkIjp0cnVlLCJmaWVsZHNfaW5wdXQiOiJlMzg2Yjg4NGQwNTU4YTM1IiwiZmllbGRzX2NoZWNrZWRfYXQiOjE3NjcyMjU2OTAsImNsYWltX3NlY3JldCI6ImRiLWNvbm4iLCJjbGFpbV9pbnB1dCI6ImUzODZiODg0ZDA1NThhMzUifQ==
  vault: eyJiYWNrZW5kIjoiYXdzLWF1cm9yYSIsImVuZ2luZSI6InBvc3RncmVzIiwicGFzc3dvcmRzIjp7IiI6W3sid2FudGVkIjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDExIiwiY3VycmVudCI6Ik5vdEFTZWNyZXQwMDAwMDAwMDAwMDAwMDAwMDAxMSJ9XSwicmVhZGVyIjpbeyJ3YW50ZWQiOiJOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMTIiLCJjdXJyZW50IjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEyIn1dfSwia25vd24iOnsiZW5kcG9pbnQiOiJ0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDYuY2x1c3Rlci1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tIiwicG9ydCI6IjU0MzIiLCJ1c2VybmFtZSI6ImFwcCJ9LCJzdGFuZGluZyI6eyJlbmdpbmUiOiJwb3N0Z3JlcyIsImRhdGFiYXNlIjoiYXBwIiwic3NsbW9kZSI6InJlcXVpcmUiLCJyZWFkZXItZW5kcG9pbnQiOiJ0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDYuY2x1c3Rlci1yby1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tIiwiZW5kcG9pbnQiOiJ0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDYuY2x1c3Rlci1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tIiwicG9ydCI6IjU0MzIiLCJ1c2VybmFtZSI6ImFwcCIsInBhc3N3b3JkIjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDExIn19
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: record
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-record
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "202"
  uid: 61c97311-bb14-5679-99fc-98497a701292
type: Opaque
---
apiVersion: v1
data:
  endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEy
  port: NTQzMg==
  username: cmVhZGVy
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:01:30Z'
  name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
    uid: 7bafb091-c361-5517-82a8-4d3d0809e9f9
  resourceVersion: "112"
  uid: dc51ea82-01d5-516a-a436-2e67de02bef8
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  database: YXBw
  endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  host: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vdGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmUmdXNlcj1yZWFkZXImcGFzc3dvcmQ9Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEy
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEy
  port: NTQzMg==
  provider: YXdzLWF1cm9yYQ==
  reader-endpoint: dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL3JlYWRlcjpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMTJAdGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2LmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmU=
  username: cmVhZGVy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: connection-orders-reader-connection
    database.fn.crossplane.io/content-version: 0-9a41459779be
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders#reader
  creationTimestamp: '2026-01-01T00:02:10Z'
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-reader-connection
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "204"
  uid: 91e455a3-504c-5746-baae-a09211722a6e
type: connection.crossplane.io/v1alpha1
