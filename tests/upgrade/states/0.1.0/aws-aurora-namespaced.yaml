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
    kind: SQLDatabase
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
---
apiVersion: database.fn.crossplane.io/v1alpha1
kind: SQLDatabase
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers:
  - composite.apiextensions.crossplane.io
  generation: 6
  labels:
    crossplane.io/composite: orders
  name: orders
  namespace: team-a
  resourceVersion: "192"
  uid: 59e06cf8-f390-5093-af2e-3685be593a25
spec:
  credentials:
    rotation:
      token: "1"
  crossplane:
    compositionRef:
      name: sqldatabase-aws-aurora
    resourceRefs:
    - apiVersion: ec2.aws.m.upbound.io/v1beta1
      kind: SecurityGroupIngressRule
      name: orders-f08d5f41-ingress-638e1131
    - apiVersion: ec2.aws.m.upbound.io/v1beta1
      kind: SecurityGroup
      name: orders-f08d5f41
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Database
      name: orders-f08d5f41-sql-database-reports-a6dcddb1
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-administrato-2ec1a7a7
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-owner-databa-0b445d05
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-owner-pg-rea-a4a377b2
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-owner-pg-wri-d003e3bc
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-owner-schema-209182ef
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-readonly-dat-9a4d4068
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-readonly-pg-b22ee67b
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-readwrite-da-4b167755
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-readwrite-pg-8150eb4b
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-app-readwrite-pg-ba4c5830
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-reports-administ-6699eb09
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-access-reports-owner-da-600596dc
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Grant
      name: orders-f08d5f41-sql-rights-reader-readonly-65a68bc4
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: orders-f08d5f41-sql
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Role
      name: orders-f08d5f41-sql-access-app-owner-dbe03cf1
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Role
      name: orders-f08d5f41-sql-access-app-readonly-d4a6723d
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Role
      name: orders-f08d5f41-sql-access-app-readwrite-ee3c3393
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Role
      name: orders-f08d5f41-sql-access-reports-owner-f221ebd7
    - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
      kind: Role
      name: orders-f08d5f41-sql-login-reader-ca676076
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ClusterInstance
      name: orders-f08d5f41-1
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ClusterParameterGroup
      name: orders-f08d5f41-aurora-postgresql16
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Cluster
      name: orders-f08d5f41
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: SubnetGroup
      name: orders-f08d5f41
    - apiVersion: v1
      kind: Secret
      name: db-conn
    - apiVersion: v1
      kind: Secret
      name: orders-f08d5f41-administrator
    - apiVersion: v1
      kind: Secret
      name: orders-f08d5f41-password-reader-3d094196
    - apiVersion: v1
      kind: Secret
      name: orders-f08d5f41-password
    - apiVersion: v1
      kind: Secret
      name: orders-f08d5f41-record
    - apiVersion: v1
      kind: Secret
      name: orders-reader-connection
  databases:
  - name: reports
  engine: postgres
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
    observedGeneration: 6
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
    observedGeneration: 6
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-01-01T00:01:30Z'
    observedGeneration: 6
    reason: Available
    status: "True"
    type: Ready
  connection:
    endpoint: team-a-orders-97b5c2d3ffc4306d.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com
    evidence: echoed
    missing: []
    port: "5432"
    secretName: db-conn
    sources:
      endpoint: observed
      password: requested
      port: observed
      username: observed
  users:
  - evidence: acknowledged
    name: reader
    secretName: orders-reader-connection
    username: reader
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: security-group
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: sg-00000000000000003
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "47"
  uid: be6c2a5f-4160-5145-8695-c628496b208d
spec:
  forProvider:
    description: Made by function-database
    name: team-a-orders-97b5c2d3ffc4306d-20260101000000
    region: eu-west-1
    vpcId: vpc-0123456789abcdef0
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  - LateInitialize
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    description: Made by function-database
    id: sg-00000000000000003
    name: team-a-orders-97b5c2d3ffc4306d-20260101000000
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
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroupIngressRule
metadata:
  annotations:
    crossplane.io/composition-resource-name: ingress-638e1131
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: sgr-00000000000000004
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-ingress-638e1131
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "49"
  uid: 61c97311-bb14-5679-99fc-98497a701292
spec:
  forProvider:
    cidrIpv4: 10.0.0.0/16
    fromPort: 5432
    ipProtocol: tcp
    region: eu-west-1
    securityGroupId: sg-00000000000000003
    securityGroupIdRef:
      name: orders-f08d5f41
    toPort: 5432
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  - LateInitialize
  providerConfigRef:
    kind: ClusterProviderConfig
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
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Database
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-database-reports
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reports
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-database-reports-a6dcddb1
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "185"
  uid: 1643c509-5bbe-5a87-bfa6-51b5ed07a83a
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:administrator
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-administrato-2ec1a7a7
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-administrato-2ec1a7a7
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "173"
  uid: 312a6ee4-fdec-5229-86e2-e0df521cf306
spec:
  forProvider:
    memberOf: app:owner
    role: app
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-owner-databa-0b445d05
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-owner-databa-0b445d05
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "167"
  uid: f27890a1-f3b3-5142-a9b7-5297799d60dd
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-pg_read_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-owner-pg-rea-a4a377b2
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-owner-pg-rea-a4a377b2
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "165"
  uid: e6c0ad59-a52e-5938-887a-8a411e97298a
spec:
  forProvider:
    memberOf: pg_read_all_data
    role: app:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-pg_write_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-owner-pg-wri-d003e3bc
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-owner-pg-wri-d003e3bc
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "168"
  uid: d9ecf479-5e69-5001-b864-c71de51185a2
spec:
  forProvider:
    memberOf: pg_write_all_data
    role: app:owner
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner-schema
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-owner-schema-209182ef
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-owner-schema-209182ef
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "162"
  uid: e5bcfc44-a2bf-5e3e-8de7-7031b3ddff2e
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readOnly-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-readonly-dat-9a4d4068
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readonly-dat-9a4d4068
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "174"
  uid: f2b6f9a7-531d-5d97-9bf1-4177c33e5070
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readOnly-pg_read_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-readonly-pg-b22ee67b
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readonly-pg-b22ee67b
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "169"
  uid: 734cdcf0-7107-550a-8e99-18ca5b1be1b7
spec:
  forProvider:
    memberOf: pg_read_all_data
    role: app:readonly
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-readwrite-da-4b167755
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readwrite-da-4b167755
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "164"
  uid: 51a38ca6-6e81-549e-9790-41a1f4a96d3e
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite-pg_read_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-readwrite-pg-8150eb4b
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readwrite-pg-8150eb4b
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "166"
  uid: c25ac3f7-f861-51d9-991a-8db2fa1c4cb1
spec:
  forProvider:
    memberOf: pg_read_all_data
    role: app:readwrite
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite-pg_write_all_data
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-app-readwrite-pg-ba4c5830
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readwrite-pg-ba4c5830
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "175"
  uid: 7bafb091-c361-5517-82a8-4d3d0809e9f9
spec:
  forProvider:
    memberOf: pg_write_all_data
    role: app:readwrite
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-reports:administrator
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-reports-administ-6699eb09
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-reports-administ-6699eb09
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "163"
  uid: 37a5ea60-8b87-58f5-9155-cfb6711b7e00
spec:
  forProvider:
    memberOf: reports:owner
    role: app
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-reports:owner-database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-access-reports-owner-da-600596dc
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-reports-owner-da-600596dc
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "180"
  uid: 9a6d4ea7-39e3-582e-bf94-fec1a5f9d685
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-rights-reader:readOnly:app
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: orders-f08d5f41-sql-rights-reader-readonly-65a68bc4
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:50Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-rights-reader-readonly-65a68bc4
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "186"
  uid: 45647421-bd39-5675-8dd4-5b262a86b8eb
spec:
  forProvider:
    memberOf: app:readonly
    role: reader
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: orders-f08d5f41-sql
status:
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-config
    database.fn.crossplane.io/logins: sql-login-reader sql-rights-reader:readOnly:app
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
    database.fn.crossplane.io/table-rights: predefined-roles
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - in-use.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "88"
  uid: ef8bdc6a-9d29-5791-9e94-d6678ba6b4de
spec:
  credentials:
    connectionSecretRef:
      name: orders-f08d5f41-administrator
    source: PostgreSQLConnectionSecret
  sslMode: require
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:owner
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app:owner
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-owner-dbe03cf1
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "157"
  uid: 87c35800-783c-5bed-afab-7a6fab481c46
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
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
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readOnly
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app:readonly
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readonly-d4a6723d
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "159"
  uid: 8b691658-669a-56db-9e92-a20b2c99ec08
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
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
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-app:readWrite
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app:readwrite
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-app-readwrite-ee3c3393
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "161"
  uid: 591315a4-dbca-5cc7-af08-cbeeac98178b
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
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
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-access-reports:owner
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reports:owner
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-access-reports-owner-f221ebd7
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "158"
  uid: 61361ec8-6dd5-59da-a79f-3509bad1a524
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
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
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-login-reader
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reader
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
    database.fn.crossplane.io/rights: sql-rights-reader:readOnly:app
  creationTimestamp: '2026-01-01T00:01:30Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-sql-login-reader-ca676076
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "160"
  uid: ad407b82-5446-5ad6-8061-cf6bcd51b875
spec:
  forProvider:
    configurationParameters:
    - name: role
      value: app:readonly
    passwordSecretRef:
      key: password
      name: orders-f08d5f41-password-reader-3d094196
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
    kind: ProviderConfig
    name: orders-f08d5f41-sql
  writeConnectionSecretToRef:
    name: orders-f08d5f41-sql-login-reader-ca676076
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
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:20Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: server
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-97b5c2d3ffc4306d
    database.fn.crossplane.io/address: team-a-orders-97b5c2d3ffc4306d.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com:5432
    database.fn.crossplane.io/applied: '{"format":1,"backend":"aws-aurora","names":{"owner":"SQLDatabase/team-a/orders","object":"orders-f08d5f41","cloud":"team-a-orders-97b5c2d3ffc4306d","namespace":"team-a","archive":"example/team-a/sqldatabase/orders"},"incarnation":"20260101000000","spec":{"engine":"postgres","version":"16","size":"small","highAvailability":false,"database":"app","credentials":{"username":"app","rotation":{"token":"1"}},"backup":{"retentionDays":7},"databases":[{"name":"reports"}],"users":[{"name":"reader","database":"app","access":"readOnly"}],"deletionPolicy":"Delete","deletionProtection":false,"writeConnectionSecretToRef":{"name":"db-conn"}},"defaults":{"size":"small","high_availability":false,"backup":{"retentionDays":7}},"pinned":{"installation":"example","providerConfigRef":{"name":"default","kind":"ClusterProviderConfig"},"region":"eu-west-1","aws.vpcId":"vpc-0123456789abcdef0","aws.storageEncrypted":true,"aws.kmsKeyId":null,"aws.managedPassword":false},"size":{"minCapacity":0.5,"maxCapacity":4.0},"clean_input":"bc1c529edb30438f"}'
    database.fn.crossplane.io/memory: '{"accounts":{"":{"logins":[{"evidence":"echoed","fingerprint":"b9bedb657d884673","revision":1,"given":true,"exposed":true}],"token":"1","rotated_at":1767225610,"secret_name":"db-conn"},"reader":{"logins":[{"evidence":"acknowledged","fingerprint":"b5a54bd9960073cc","revision":1,"given":true,"exposed":true}],"rotated_at":1767225610,"secret_name":"orders-reader-connection"}},"identity":"cluster-00000000000000000000000005","provider_address":"team-a-orders-97b5c2d3ffc4306d.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com:5432","has_served":true,"fields_input":"bc1c529edb30438f","fields_checked_at":1767225690}'
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "190"
  uid: d6ed313e-533a-55a6-aa06-4c00bc132812
spec:
  forProvider:
    allowMajorVersionUpgrade: true
    applyImmediately: true
    backupRetentionPeriod: 7
    copyTagsToSnapshot: true
    databaseName: app
    dbClusterParameterGroupName: team-a-orders-97b5c2d3ffc4306d-aurora-postgresql16
    dbSubnetGroupName: team-a-orders-97b5c2d3ffc4306d
    deleteAutomatedBackups: false
    deletionProtection: false
    engine: aurora-postgresql
    engineVersion: "16"
    finalSnapshotIdentifier: team-a-orders-97b5c2d3ffc4306d-final-20260101000000
    masterPasswordSecretRef:
      key: password
      name: orders-f08d5f41-password
    masterUsername: app
    port: 5432
    region: eu-west-1
    serverlessv2ScalingConfiguration:
      maxCapacity: 4
      minCapacity: 0.5
    storageEncrypted: true
    vpcSecurityGroupIdRefs:
    - name: orders-f08d5f41
    vpcSecurityGroupIds:
    - sg-00000000000000003
  managementPolicies:
  - Observe
  - Create
  - Update
  - Delete
  providerConfigRef:
    kind: ClusterProviderConfig
    name: default
  writeConnectionSecretToRef:
    name: orders-f08d5f41-provider
status:
  atProvider:
    allowMajorVersionUpgrade: true
    applyImmediately: true
    arn: arn:aws:rds:eu-west-1:123456789012:cluster:team-a-orders-97b5c2d3ffc4306d
    availabilityZones:
    - eu-west-1a
    - eu-west-1b
    - eu-west-1c
    backupRetentionPeriod: 7
    clusterMembers:
    - team-a-orders-97b5c2d3ffc4306d-1
    clusterResourceId: cluster-00000000000000000000000005
    copyTagsToSnapshot: true
    databaseName: app
    dbClusterParameterGroupName: team-a-orders-97b5c2d3ffc4306d-aurora-postgresql16
    dbSubnetGroupName: team-a-orders-97b5c2d3ffc4306d
    deleteAutomatedBackups: false
    deletionProtection: false
    endpoint: team-a-orders-97b5c2d3ffc4306d.cluster-c9akciq32xyz.eu-west-1.rds.amazonaws.com
    engine: aurora-postgresql
    engineMode: provisioned
    engineVersion: "16"
    engineVersionActual: "16.8"
    finalSnapshotIdentifier: team-a-orders-97b5c2d3ffc4306d-final-20260101000000
    id: team-a-orders-97b5c2d3ffc4306d
    masterUsername: app
    port: 5432
    preferredBackupWindow: 03:00-03:30
    preferredMaintenanceWindow: sun:05:00-sun:05:30
    readerEndpoint: team-a-orders-97b5c2d3ffc4306d.cluster-ro-c9akciq32xyz.eu-west-1.rds.amazonaws.com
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
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: ClusterInstance
metadata:
  annotations:
    crossplane.io/composition-resource-name: instance-1
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-97b5c2d3ffc4306d-1
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-1
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "61"
  uid: 751af8b4-32a7-55bc-9fad-8bfbcbbf4237
spec:
  forProvider:
    applyImmediately: true
    clusterIdentifier: team-a-orders-97b5c2d3ffc4306d
    clusterIdentifierRef:
      name: orders-f08d5f41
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
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    applyImmediately: true
    arn: arn:aws:rds:eu-west-1:123456789012:db:team-a-orders-97b5c2d3ffc4306d-1
    autoMinorVersionUpgrade: true
    clusterIdentifier: team-a-orders-97b5c2d3ffc4306d
    dbSubnetGroupName: team-a-orders-97b5c2d3ffc4306d
    dbiResourceId: db-00000000000000000000000006
    endpoint: team-a-orders-97b5c2d3ffc4306d-1.c9akciq32xyz.eu-west-1.rds.amazonaws.com
    engine: aurora-postgresql
    engineVersion: "16.8"
    engineVersionActual: "16.8"
    id: team-a-orders-97b5c2d3ffc4306d-1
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
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: ClusterParameterGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: parameters-aurora-postgresql16
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-97b5c2d3ffc4306d-aurora-postgresql16
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-aurora-postgresql16
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "35"
  uid: d35aeaf3-5d1d-535a-a31a-22133ddf5f3d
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
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    arn: arn:aws:rds:eu-west-1:123456789012:cluster-pg:team-a-orders-97b5c2d3ffc4306d-aurora-postgresql16
    description: Managed by Terraform
    family: aurora-postgresql16
    id: team-a-orders-97b5c2d3ffc4306d-aurora-postgresql16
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
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet-group
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-97b5c2d3ffc4306d
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "34"
  uid: 1bb138f7-5f19-587c-8a25-fb174eabf441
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
    kind: ClusterProviderConfig
    name: default
status:
  atProvider:
    arn: arn:aws:rds:eu-west-1:123456789012:subgrp:team-a-orders-97b5c2d3ffc4306d
    description: Made by function-database
    id: team-a-orders-97b5c2d3ffc4306d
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
apiVersion: v1
data:
  database: YXBw
  endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  host: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vdGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmUmdXNlcj1hcHAmcGFzc3dvcmQ9Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5
  port: NTQzMg==
  provider: YXdzLWF1cm9yYQ==
  reader-endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL2FwcDpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMDlAdGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmU=
  username: YXBw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: connection-db-conn
    database.fn.crossplane.io/content-version: 0-6468815bf342
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  labels:
    crossplane.io/composite: orders
  name: db-conn
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "64"
  uid: ffd38492-0348-5b2d-8f08-3ff2ca0f4645
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5
  port: NTQzMg==
  username: YXBw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: administrator
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:01:30Z'
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-administrator
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "70"
  uid: 9e1fc8f8-d9e7-59ae-99a1-28465dcd0f6e
type: Opaque
---
apiVersion: v1
data:
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5
  username: YXBw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: password
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:10Z'
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-password
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "10"
  uid: 305f5e8d-e48d-5c3a-8ce3-446622dd8a8a
type: Opaque
---
apiVersion: v1
data:
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEw
  username: cmVhZGVy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: password-reader
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:10Z'
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-password-reader-3d094196
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "11"
  uid: a4c08562-50fa-5599-939c-eb6f2a83a362
type: Opaque
---
apiVersion: v1
data:
  attribute.master_password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5
  endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  master_username: YXBw
  port: NTQzMg==
  reader_endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:20Z'
  name: orders-f08d5f41-provider
  namespace: team-a
  ownerReferences:
  - apiVersion: rds.aws.m.upbound.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: Cluster
    name: orders-f08d5f41
    uid: d6ed313e-533a-55a6-aa06-4c00bc132812
  resourceVersion: "50"
  uid: ba293c61-ad33-57b9-9671-f3319f57d789
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  memory: eyJhY2NvdW50cyI6eyIiOnsibG9naW5zIjpbeyJldmlkZW5jZSI6ImVjaG9lZCIsImZpbmdlcnByaW50IjoiYjliZWRiNjU3ZDg4NDY3MyIsInJldmlzaW9uIjoxLCJnaXZlbiI6dHJ1ZSwiZXhwb3NlZCI6dHJ1ZX1dLCJ0b2tlbiI6IjEiLCJyb3RhdGVkX2F0IjoxNzY3MjI1NjEwLCJzZWNyZXRfbmFtZSI6ImRiLWNvbm4ifSwicmVhZGVyIjp7ImxvZ2lucyI6W3siZXZpZGVuY2UiOiJhY2tub3dsZWRnZWQiLCJmaW5nZXJwcmludCI6ImI1YTU0YmQ5OTYwMDczY2MiLCJyZXZpc2lvbiI6MSwiZ2l2ZW4iOnRydWUsImV4cG9zZWQiOnRydWV9XSwicm90YXRlZF9hdCI6MTc2NzIyNTYxMCwic2VjcmV0X25hbWUiOiJvcmRlcnMtcmVhZGVyLWNvbm5lY3Rpb24ifX0sImlkZW50aXR5IjoiY2x1c3Rlci0wMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwNSIsInByb3ZpZGVyX2FkZHJlc3MiOiJ0ZWFtLWEtb3JkZXJzLTk3YjVjMmQzZmZjNDMwNmQuY2x1c3Rlci1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tOjU0MzIiLCJoYXNfc2VydmVkIjp0cnVlLCJmaWVsZHNfaW5wdXQiOiJiYzFjNTI5ZWRiMzA0MzhmIiwiZmllbGRzX2NoZWNrZWRfYXQiOjE3NjcyMjU2OTB9
  vault: eyJiYWNrZW5kIjoiYXdzLWF1cm9yYSIsImVuZ2luZSI6InBvc3RncmVzIiwicGFzc3dvcmRzIjp7IiI6W3sid2FudGVkIjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5IiwiY3VycmVudCI6Ik5vdEFTZWNyZXQwMDAwMDAwMDAwMDAwMDAwMDAwOSJ9XSwicmVhZGVyIjpbeyJ3YW50ZWQiOiJOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMTAiLCJjdXJyZW50IjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEwIn1dfSwia25vd24iOnsiZW5kcG9pbnQiOiJ0ZWFtLWEtb3JkZXJzLTk3YjVjMmQzZmZjNDMwNmQuY2x1c3Rlci1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tIiwicG9ydCI6IjU0MzIiLCJ1c2VybmFtZSI6ImFwcCJ9LCJzdGFuZGluZyI6eyJlbmdpbmUiOiJwb3N0Z3JlcyIsImRhdGFiYXNlIjoiYXBwIiwic3NsbW9kZSI6InJlcXVpcmUiLCJyZWFkZXItZW5kcG9pbnQiOiJ0ZWFtLWEtb3JkZXJzLTk3YjVjMmQzZmZjNDMwNmQuY2x1c3Rlci1yby1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tIiwiZW5kcG9pbnQiOiJ0ZWFtLWEtb3JkZXJzLTk3YjVjMmQzZmZjNDMwNmQuY2x1c3Rlci1jOWFrY2lxMzJ4eXouZXUtd2VzdC0xLnJkcy5hbWF6b25hd3MuY29tIiwicG9ydCI6IjU0MzIiLCJ1c2VybmFtZSI6ImFwcCIsInBhc3N3b3JkIjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDA5In19
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: record
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders
  creationTimestamp: '2026-01-01T00:00:10Z'
  labels:
    crossplane.io/composite: orders
  name: orders-f08d5f41-record
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "189"
  uid: 9090025d-5d06-58f1-b79a-3690407024fc
type: Opaque
---
apiVersion: v1
data:
  endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEw
  port: NTQzMg==
  username: cmVhZGVy
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:01:30Z'
  name: orders-f08d5f41-sql-login-reader-ca676076
  namespace: team-a
  ownerReferences:
  - apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Role
    name: orders-f08d5f41-sql-login-reader-ca676076
    uid: ad407b82-5446-5ad6-8061-cf6bcd51b875
  resourceVersion: "101"
  uid: 5c089632-6f1a-564f-b429-2955bdd874b9
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  database: YXBw
  endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  host: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vdGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmUmdXNlcj1yZWFkZXImcGFzc3dvcmQ9Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEw
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDEw
  port: NTQzMg==
  provider: YXdzLWF1cm9yYQ==
  reader-endpoint: dGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItcm8tYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbQ==
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL3JlYWRlcjpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMTBAdGVhbS1hLW9yZGVycy05N2I1YzJkM2ZmYzQzMDZkLmNsdXN0ZXItYzlha2NpcTMyeHl6LmV1LXdlc3QtMS5yZHMuYW1hem9uYXdzLmNvbTo1NDMyL2FwcD9zc2xtb2RlPXJlcXVpcmU=
  username: cmVhZGVy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: connection-orders-reader-connection
    database.fn.crossplane.io/content-version: 0-6271c714aa72
    database.fn.crossplane.io/owner: SQLDatabase/team-a/orders#reader
  creationTimestamp: '2026-01-01T00:02:10Z'
  labels:
    crossplane.io/composite: orders
  name: orders-reader-connection
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabase
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "188"
  uid: 2f8a61ec-824c-511b-abbf-68e3c9bbee6f
type: connection.crossplane.io/v1alpha1
