---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  creationTimestamp: '2026-01-01T00:00:00Z'
  generation: 1
  name: sqldatabase-gcp-cloudsql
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
      backend: gcp-cloudsql
      gcp:
        address: private
        privateNetwork: projects/example/global/networks/main
      installation: example
      kind: Settings
      region: europe-west1
      sizes:
        large:
          instanceClass: db-custom-8-30720
        small:
          instanceClass: db-custom-2-7680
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
  resourceVersion: "184"
  uid: 59e06cf8-f390-5093-af2e-3685be593a25
spec:
  compositionRef:
    name: sqldatabase-gcp-cloudsql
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
  storageGB: 20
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
  - lastTransitionTime: '2026-01-01T00:01:10Z'
    observedGeneration: 3
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-01-01T00:01:10Z'
    observedGeneration: 3
    reason: Published
    status: "True"
    type: ConnectionReady
  - lastTransitionTime: '2026-01-01T00:00:50Z'
    observedGeneration: 3
    reason: Available
    status: "True"
    type: DatabaseAvailable
  - lastTransitionTime: '2026-01-01T00:01:50Z'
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
    endpoint: 10.64.0.2
    evidence: echoed
    missing: []
    port: "5432"
    secretName: db-conn
    sources:
      endpoint: observed
      password: requested
      port: requested
      username: observed
  connectionDetails:
    lastPublishedTime: '2026-01-01T00:01:10Z'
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
  generation: 8
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-52pjr
  resourceVersion: "183"
  uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
spec:
  claimRef:
    apiVersion: database.fn.crossplane.io/v1alpha1
    kind: SQLDatabaseClaim
    name: orders
    namespace: team-a
  compositionRef:
    name: sqldatabase-gcp-cloudsql
  credentials:
    rotation:
      token: "1"
  databases:
  - name: reports
  engine: postgres
  resourceRefs:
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
  - apiVersion: sql.gcp.upbound.io/v1beta1
    kind: Database
    name: orders-cfa6af1c1e018c51-database
  - apiVersion: sql.gcp.upbound.io/v1beta2
    kind: DatabaseInstance
    name: orders-cfa6af1c1e018c51
  - apiVersion: sql.gcp.upbound.io/v1beta2
    kind: User
    name: orders-cfa6af1c1e018c51-user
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
  storageGB: 20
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
    observedGeneration: 8
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: '2026-01-01T00:01:10Z'
    reason: Published
    status: "True"
    type: ConnectionReady
  - lastTransitionTime: '2026-01-01T00:00:50Z'
    reason: Available
    status: "True"
    type: DatabaseAvailable
  - lastTransitionTime: '2026-01-01T00:01:50Z'
    reason: Synced
    status: "True"
    type: CredentialsSynced
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    reason: Applied
    status: "True"
    type: SpecApplied
  - lastTransitionTime: '2026-01-01T00:00:10Z'
    observedGeneration: 8
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-01-01T00:01:10Z'
    observedGeneration: 8
    reason: Available
    status: "True"
    type: Ready
  connection:
    endpoint: 10.64.0.2
    evidence: echoed
    missing: []
    port: "5432"
    secretName: db-conn
    sources:
      endpoint: observed
      password: requested
      port: requested
      username: observed
  connectionDetails:
    lastPublishedTime: '2026-01-01T00:01:10Z'
  users:
  - evidence: acknowledged
    name: reader
    secretName: orders-reader-connection
    username: reader
---
apiVersion: postgresql.sql.crossplane.io/v1alpha1
kind: Database
metadata:
  annotations:
    crossplane.io/composition-resource-name: sql-database-reports
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: reports
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "176"
  uid: e1d79fd9-d2be-5d43-9714-87cf2a8567e0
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "162"
  uid: e5bcfc44-a2bf-5e3e-8de7-7031b3ddff2e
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "158"
  uid: c5ab2aae-6554-5bbe-bd14-997f20448114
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "153"
  uid: 8a3edd46-2628-5d57-9865-13f273edf326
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "164"
  uid: 9e1fc8f8-d9e7-59ae-99a1-28465dcd0f6e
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "166"
  uid: ad407b82-5446-5ad6-8061-cf6bcd51b875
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "165"
  uid: e6c0ad59-a52e-5938-887a-8a411e97298a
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "160"
  uid: ffd38492-0348-5b2d-8f08-3ff2ca0f4645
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "159"
  uid: 87c35800-783c-5bed-afab-7a6fab481c46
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "161"
  uid: 8b691658-669a-56db-9e92-a20b2c99ec08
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "157"
  uid: 02df7727-e4b1-5359-b25a-27eb2ba414b0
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "163"
  uid: 51a38ca6-6e81-549e-9790-41a1f4a96d3e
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "171"
  uid: da992292-ffb1-5ab2-a6de-c19a9b0d0fd7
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:30Z'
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
  resourceVersion: "177"
  uid: de111e20-084e-5600-96db-62a77cc94981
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "79"
  uid: dcdd0263-6e8b-5cac-b79f-fe6a389a529a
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "149"
  uid: 6460a618-c69d-5751-9c53-2d03d46ade51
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "150"
  uid: 7b2da8c5-bdc2-5d5a-b226-3e6746cf0d89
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "151"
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "152"
  uid: 37a5ea60-8b87-58f5-9155-cfb6711b7e00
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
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
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "148"
  uid: e0a97602-6480-588c-868f-bc044abf9cb5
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
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: sql.gcp.upbound.io/v1beta1
kind: Database
metadata:
  annotations:
    crossplane.io/composition-resource-name: database
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:00:50Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-database
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "49"
  uid: 7561fe4e-6ffd-5631-96d6-cf89fdadba83
spec:
  forProvider:
    instance: team-a-orders-6991858162da2346
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    name: default
status:
  atProvider:
    id: projects/sandbox-project/instances/team-a-orders-6991858162da2346/databases/app
    instance: team-a-orders-6991858162da2346
    project: sandbox-project
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: sql.gcp.upbound.io/v1beta2
kind: DatabaseInstance
metadata:
  annotations:
    crossplane.io/composition-resource-name: server
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: team-a-orders-6991858162da2346
    database.fn.crossplane.io/address: 10.64.0.2:5432
    database.fn.crossplane.io/address-type: private
    database.fn.crossplane.io/applied: '{"format":1,"backend":"gcp-cloudsql","names":{"owner":"SQLDatabaseClaim/team-a/orders","object":"orders-cfa6af1c1e018c51","cloud":"team-a-orders-6991858162da2346","namespace":"crossplane-system","archive":"example/team-a/sqldatabaseclaim/orders"},"incarnation":"20260101000010","spec":{"engine":"postgres","version":"16","size":"small","storageGB":20,"highAvailability":false,"database":"app","credentials":{"username":"app","rotation":{"token":"1"}},"backup":{"retentionDays":7},"databases":[{"name":"reports"}],"users":[{"name":"reader","database":"app","access":"readOnly"}],"deletionPolicy":"Delete","deletionProtection":false},"defaults":{"size":"small","high_availability":false,"backup":{"retentionDays":7}},"pinned":{"installation":"example","providerConfigRef":{"name":"default","kind":"ClusterProviderConfig"},"region":"europe-west1","gcp.project":null,"gcp.address":"private","gcp.privateNetwork":"projects/example/global/networks/main","gcp.allocatedIPRange":null},"size":{"instanceClass":"db-custom-2-7680"},"clean_input":"0165caf7c1503a5e"}'
    database.fn.crossplane.io/awaits-database: "true"
    database.fn.crossplane.io/memory: '{"accounts":{"":{"logins":[{"evidence":"echoed","fingerprint":"d521fa025f646be5","revision":1,"given":true,"exposed":true}],"token":"1","rotated_at":1767225610},"reader":{"logins":[{"evidence":"acknowledged","fingerprint":"40e41bae4383846f","revision":1,"given":true,"exposed":true}],"rotated_at":1767225610,"secret_name":"orders-reader-connection"}},"identity":"p1-000001@gcp-sa-cloud-sql.iam.gserviceaccount.com","provider_address":"10.64.0.2:","has_served":true,"fields":{"DatabaseInstance:spec.forProvider.settings.finalBackupConfig":true},"fields_input":"0165caf7c1503a5e","fields_checked_at":1767225670,"claim_secret":"db-conn","claim_input":"0165caf7c1503a5e"}'
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/username: app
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
  resourceVersion: "180"
  uid: 1bb138f7-5f19-587c-8a25-fb174eabf441
spec:
  forProvider:
    databaseVersion: POSTGRES_16
    deletionProtection: false
    region: europe-west1
    settings:
      availabilityType: ZONAL
      backupConfiguration:
        backupRetentionSettings:
          retainedBackups: 7
        enabled: true
        pointInTimeRecoveryEnabled: true
        transactionLogRetentionDays: 7
      diskAutoresize: true
      diskSize: 20
      edition: ENTERPRISE
      finalBackupConfig:
        enabled: true
        retentionDays: 30
      ipConfiguration:
        ipv4Enabled: false
        privateNetwork: projects/example/global/networks/main
        sslMode: ENCRYPTED_ONLY
      tier: db-custom-2-7680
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
    connectionName: sandbox-project:europe-west1:team-a-orders-6991858162da2346
    databaseVersion: POSTGRES_16
    deletionProtection: false
    dnsName: ""
    firstIpAddress: 10.64.0.2
    id: team-a-orders-6991858162da2346
    instanceType: CLOUD_SQL_INSTANCE
    ipAddress:
    - ipAddress: 10.64.0.2
      type: PRIVATE
    maintenanceVersion: POSTGRES_16.R20250302.00_01
    privateIpAddress: 10.64.0.2
    project: sandbox-project
    publicIpAddress: ""
    region: europe-west1
    serviceAccountEmailAddress: p1-000001@gcp-sa-cloud-sql.iam.gserviceaccount.com
    settings:
      activationPolicy: ALWAYS
      availabilityType: ZONAL
      backupConfiguration:
        backupRetentionSettings:
          retainedBackups: 7
        enabled: true
        pointInTimeRecoveryEnabled: true
        transactionLogRetentionDays: 7
      diskAutoresize: true
      diskSize: 20
      diskType: PD_SSD
      edition: ENTERPRISE
      finalBackupConfig:
        enabled: true
        retentionDays: 30
      ipConfiguration:
        ipv4Enabled: false
        privateNetwork: projects/example/global/networks/main
        sslMode: ENCRYPTED_ONLY
      locationPreference:
        zone: europe-west1-b
      tier: db-custom-2-7680
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: sql.gcp.upbound.io/v1beta2
kind: User
metadata:
  annotations:
    crossplane.io/composition-resource-name: user
    crossplane.io/external-create-pending: '2026-01-01T00:00:00Z'
    crossplane.io/external-name: app
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
    database.fn.crossplane.io/password-revision: "1"
  creationTimestamp: '2026-01-01T00:00:50Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 1
  labels:
    crossplane.io/claim-name: orders
    crossplane.io/claim-namespace: team-a
    crossplane.io/composite: orders-52pjr
  name: orders-cfa6af1c1e018c51-user
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: XSQLDatabase
    name: orders-52pjr
    uid: 22fe83ae-a20f-54fc-b436-cec85c94c5e8
  resourceVersion: "48"
  uid: 5429db33-2d2c-51e4-9b96-9918a6a67f07
spec:
  forProvider:
    instance: team-a-orders-6991858162da2346
    passwordSecretRef:
      key: password
      name: orders-cfa6af1c1e018c51-password
      namespace: crossplane-system
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    name: default
  writeConnectionSecretToRef:
    name: orders-cfa6af1c1e018c51-user-provider
    namespace: crossplane-system
status:
  atProvider:
    id: app//team-a-orders-6991858162da2346
    instance: team-a-orders-6991858162da2346
    project: sandbox-project
  conditions:
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: '2026-12-25T07:11:22Z'
    reason: Success
    status: "True"
    type: LastAsyncOperation
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkFIdWV2eEgzUkNnTVVjcXBvOFVuL0FYSjRFMXg1dHA3bzhhd0ZYN1Q5TTcrWUsxUGh2S0FJMlFZS1ZiTllFSFQKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQ==
  connection-name: c2FuZGJveC1wcm9qZWN0OmV1cm9wZS13ZXN0MTp0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDY=
  database: YXBw
  endpoint: MTAuNjQuMC4y
  host: MTAuNjQuMC4y
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vMTAuNjQuMC4yOjU0MzIvYXBwP3NzbG1vZGU9cmVxdWlyZSZ1c2VyPWFwcCZwYXNzd29yZD1Ob3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjE=
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIx
  port: NTQzMg==
  provider: Z2NwLWNsb3Vkc3Fs
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL2FwcDpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjFAMTAuNjQuMC4yOjU0MzIvYXBwP3NzbG1vZGU9cmVxdWlyZQ==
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
  resourceVersion: "74"
  uid: 7dbed579-ec83-5f9b-8aa3-1c40e858acfc
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkFIdWV2eEgzUkNnTVVjcXBvOFVuL0FYSjRFMXg1dHA3bzhhd0ZYN1Q5TTcrWUsxUGh2S0FJMlFZS1ZiTllFSFQKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQ==
  connection-name: c2FuZGJveC1wcm9qZWN0OmV1cm9wZS13ZXN0MTp0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDY=
  database: YXBw
  endpoint: MTAuNjQuMC4y
  host: MTAuNjQuMC4y
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vMTAuNjQuMC4yOjU0MzIvYXBwP3NzbG1vZGU9cmVxdWlyZSZ1c2VyPWFwcCZwYXNzd29yZD1Ob3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjE=
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIx
  port: NTQzMg==
  provider: Z2NwLWNsb3Vkc3Fs
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL2FwcDpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjFAMTAuNjQuMC4yOjU0MzIvYXBwP3NzbG1vZGU9cmVxdWlyZQ==
  username: YXBw
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:01:10Z'
  name: db-conn
  namespace: team-a
  ownerReferences:
  - apiVersion: database.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: SQLDatabaseClaim
    name: orders
    uid: 59e06cf8-f390-5093-af2e-3685be593a25
  resourceVersion: "77"
  uid: d9ecf479-5e69-5001-b864-c71de51185a2
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  endpoint: MTAuNjQuMC4y
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIx
  port: NTQzMg==
  username: YXBw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: administrator
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders
  creationTimestamp: '2026-01-01T00:01:10Z'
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
  resourceVersion: "61"
  uid: 397a09f8-fd35-5409-a27c-482947f05217
type: Opaque
---
apiVersion: v1
data:
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIx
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
  resourceVersion: "11"
  uid: a4c08562-50fa-5599-939c-eb6f2a83a362
type: Opaque
---
apiVersion: v1
data:
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIy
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
  resourceVersion: "13"
  uid: 61c97311-bb14-5679-99fc-98497a701292
type: Opaque
---
apiVersion: v1
data:
  attribute.server_ca_cert.0.cert: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkFIdWV2eEgzUkNnTVVjcXBvOFVuL0FYSjRFMXg1dHA3bzhhd0ZYN1Q5TTcrWUsxUGh2S0FJMlFZS1ZiTllFSFQKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQ==
  attribute.server_ca_cert.0.common_name: Qz1VUyxDTj1Hb29nbGUgQ2xvdWQgU1FMIFNlcnZlciBDQQ==
  attribute.server_ca_cert.0.create_time: MjAyNS0wMS0wMVQwMDowMDowMFo=
  attribute.server_ca_cert.0.expiration_time: MjAzNS0wMS0wMVQwMDowMDowMFo=
  attribute.server_ca_cert.0.sha1_fingerprint: MDA3YjllYmYxMWY3NDQyODBjNTFjYWE5YTNjNTI3ZmMwNWM5ZTA0ZA==
  connectionName: c2FuZGJveC1wcm9qZWN0OmV1cm9wZS13ZXN0MTp0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDY=
  privateIP: MTAuNjQuMC4y
  publicIP: ""
  serverCACertificateCert: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkFIdWV2eEgzUkNnTVVjcXBvOFVuL0FYSjRFMXg1dHA3bzhhd0ZYN1Q5TTcrWUsxUGh2S0FJMlFZS1ZiTllFSFQKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQ==
  serverCACertificateCommonName: Qz1VUyxDTj1Hb29nbGUgQ2xvdWQgU1FMIFNlcnZlciBDQQ==
  serverCACertificateCreateTime: MjAyNS0wMS0wMVQwMDowMDowMFo=
  serverCACertificateExpirationTime: MjAzNS0wMS0wMVQwMDowMDowMFo=
  serverCACertificateSha1Fingerprint: MDA3YjllYmYxMWY3NDQyODBjNTFjYWE5YTNjNTI3ZmMwNWM5ZTA0ZA==
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:10Z'
  name: orders-cfa6af1c1e018c51-provider
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: sql.gcp.upbound.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: DatabaseInstance
    name: orders-cfa6af1c1e018c51
    uid: 1bb138f7-5f19-587c-8a25-fb174eabf441
  resourceVersion: "30"
  uid: 0df2c324-4b3b-5e4b-8574-770c7c601dc4
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  memory: eyJhY2NvdW50cyI6eyIiOnsibG9naW5zIjpbeyJldmlkZW5jZSI6ImVjaG9lZCIsImZpbmdlcnByaW50IjoiZDUyMWZhMDI1ZjY0NmJlNSIsInJldmlzaW9uIjoxLCJnaXZlbiI6dHJ1ZSwiZXhwb3NlZCI6dHJ1ZX1dLCJ0b2tlbiI6IjEiLCJyb3RhdGVkX2F0IjoxNzY3MjI1NjEwfSwicmVhZGVyIjp7ImxvZ2lucyI6W3siZXZpZGVuY2UiOiJhY2tub3dsZWRnZWQiLCJmaW5nZXJwcmludCI6IjQwZTQxYmFlNDM4Mzg0NmYiLCJyZXZpc2lvbiI6MSwiZ2l2ZW4iOnRydWUsImV4cG9zZWQiOnRydWV9XSwicm90YXRlZF9hdCI6MTc2NzIyNTYxMCwic2VjcmV0X25hbWUiOiJvcmRlcnMtcmVhZGVyLWNvbm5lY3Rpb24ifX0sImlkZW50aXR5IjoicDEtMDAwMDAxQGdjcC1zYS1jbG91ZC1zcWwuaWFtLmdzZXJ2aWNlYWNjb3VudC5jb20iLCJwcm92aWRlcl9hZGRyZXNzIjoiMTAuNjQuMC4yOiIsImhhc19zZXJ2ZWQiOnRydWUsImZpZWxkcyI6eyJEYXRhYmFzZUluc3RhbmNlOnNwZWMuZm9yUHJvdmlkZXIuc2V0dGluZ3MuZmluYWxCYWNrdXBDb25maWciOnRydWV9LCJmaWVsZHNfaW5wdXQiOiIwMTY1Y2FmN2MxNTAzYTVlIiwiZmllbGRzX2NoZWNrZWRfYXQiOjE3NjcyMjU2NzAsImNsYWltX3NlY3JldCI6ImRiLWNvbm4iLCJjbGFpbV9pbnB1dCI6IjAxNjVjYWY3YzE1MDNhNWUifQ==
  vault: eyJiYWNrZW5kIjoiZ2NwLWNsb3Vkc3FsIiwiZW5naW5lIjoicG9zdGdyZXMiLCJwYXNzd29yZHMiOnsiIjpbeyJ3YW50ZWQiOiJOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjEiLCJjdXJyZW50IjoiTm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIxIn1dLCJyZWFkZXIiOlt7IndhbnRlZCI6Ik5vdEFTZWNyZXQwMDAwMDAwMDAwMDAwMDAwMDAyMiIsImN1cnJlbnQiOiJOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjIifV19LCJrbm93biI6eyJlbmRwb2ludCI6IjEwLjY0LjAuMiIsInVzZXJuYW1lIjoiYXBwIn0sInN0YW5kaW5nIjp7ImVuZ2luZSI6InBvc3RncmVzIiwiZGF0YWJhc2UiOiJhcHAiLCJzc2xtb2RlIjoicmVxdWlyZSIsImNhLmNydCI6Ii0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLVxuQUh1ZXZ4SDNSQ2dNVWNxcG84VW4vQVhKNEUxeDV0cDdvOGF3Rlg3VDlNNytZSzFQaHZLQUkyUVlLVmJOWUVIVFxuLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLSIsImNvbm5lY3Rpb24tbmFtZSI6InNhbmRib3gtcHJvamVjdDpldXJvcGUtd2VzdDE6dGVhbS1hLW9yZGVycy02OTkxODU4MTYyZGEyMzQ2IiwiZW5kcG9pbnQiOiIxMC42NC4wLjIiLCJwb3J0IjoiNTQzMiIsInVzZXJuYW1lIjoiYXBwIiwicGFzc3dvcmQiOiJOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjEifX0=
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
  resourceVersion: "179"
  uid: d35aeaf3-5d1d-535a-a31a-22133ddf5f3d
type: Opaque
---
apiVersion: v1
data:
  endpoint: MTAuNjQuMC4y
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIy
  port: NTQzMg==
  username: cmVhZGVy
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:01:10Z'
  name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: postgresql.sql.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Role
    name: orders-cfa6af1c1e018c51-sql-login-reader-ca676076
    uid: e0a97602-6480-588c-868f-bc044abf9cb5
  resourceVersion: "83"
  uid: 9a6d4ea7-39e3-582e-bf94-fec1a5f9d685
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  attribute.password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIx
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIx
kind: Secret
metadata:
  creationTimestamp: '2026-01-01T00:00:50Z'
  name: orders-cfa6af1c1e018c51-user-provider
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: sql.gcp.upbound.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: User
    name: orders-cfa6af1c1e018c51-user
    uid: 5429db33-2d2c-51e4-9b96-9918a6a67f07
  resourceVersion: "47"
  uid: b4ab3922-2b8d-5d9c-b20a-e34bbc64c01f
type: connection.crossplane.io/v1alpha1
---
apiVersion: v1
data:
  ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkFIdWV2eEgzUkNnTVVjcXBvOFVuL0FYSjRFMXg1dHA3bzhhd0ZYN1Q5TTcrWUsxUGh2S0FJMlFZS1ZiTllFSFQKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQ==
  connection-name: c2FuZGJveC1wcm9qZWN0OmV1cm9wZS13ZXN0MTp0ZWFtLWEtb3JkZXJzLTY5OTE4NTgxNjJkYTIzNDY=
  database: YXBw
  endpoint: MTAuNjQuMC4y
  host: MTAuNjQuMC4y
  jdbc-uri: amRiYzpwb3N0Z3Jlc3FsOi8vMTAuNjQuMC4yOjU0MzIvYXBwP3NzbG1vZGU9cmVxdWlyZSZ1c2VyPXJlYWRlciZwYXNzd29yZD1Ob3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjI=
  password: Tm90QVNlY3JldDAwMDAwMDAwMDAwMDAwMDAwMDIy
  port: NTQzMg==
  provider: Z2NwLWNsb3Vkc3Fs
  sslmode: cmVxdWlyZQ==
  type: cG9zdGdyZXNxbA==
  uri: cG9zdGdyZXNxbDovL3JlYWRlcjpOb3RBU2VjcmV0MDAwMDAwMDAwMDAwMDAwMDAwMjJAMTAuNjQuMC4yOjU0MzIvYXBwP3NzbG1vZGU9cmVxdWlyZQ==
  username: cmVhZGVy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: connection-orders-reader-connection
    database.fn.crossplane.io/content-version: 0-be376ee3bd40
    database.fn.crossplane.io/owner: SQLDatabaseClaim/team-a/orders#reader
  creationTimestamp: '2026-01-01T00:01:50Z'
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
  resourceVersion: "181"
  uid: 93c7994d-cde6-58b1-ae3d-3faba338fded
type: connection.crossplane.io/v1alpha1
