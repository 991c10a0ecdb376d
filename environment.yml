# The real servers that the tests run against. `make test` installs them where micromamba is present.
channels:
  - conda-forge
dependencies:
  - etcd=3
  - kubernetes-client=1.34
  - kubernetes-server=1.34
  - mysql-client=9
  - mysql-server=9
  - postgresql=18
