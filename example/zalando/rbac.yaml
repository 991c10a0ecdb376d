# Lets Crossplane compose the Zalando operator's kind.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-database-zalando
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [acid.zalan.do]
    resources: [postgresqls]
    verbs: [get, list, watch, create, update, patch, delete]
