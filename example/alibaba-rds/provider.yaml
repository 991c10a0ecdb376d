# provider-alibaba is no longer maintained, and its last release, v0.6.0, cannot create an instance. v0.5.0 can.
# Both of its images were published on Docker Hub under these paths: add that registry, or point to your own copies.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-alibaba
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
            # The package has no controller, and Crossplane v2 ignores the image that it names.
            - name: package-runtime
              image: registry.example.com/crossplane/provider-alibaba-controller:v0.5.0
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-alibaba
spec:
  package: registry.example.com/crossplane/provider-alibaba:v0.5.0
  runtimeConfigRef:
    name: provider-alibaba
