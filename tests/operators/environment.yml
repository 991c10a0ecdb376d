# What the operators' images hold, and bubblewrap to run it. docs/tested.md says where to install it.
channels:
  - conda-forge
dependencies:
  - bubblewrap=0.11
  - postgresql=16  # The project's own environment has the version to upgrade to.
  - python=3.12
  - boto3
  - psycopg2
  - pip
  - pip:
      - barman==3.19.1
      - patroni==4.1.5
