# function-database simulate own-login-xr.yaml composition.yaml --events own-login-events.yaml
events:
  # The Secret arrives after the XR. Until then no server is created.
  - setSecret:
      name: orders-login
      stringData: {username: orders_admin, password: "First p@ss/word 1"}
  # The team changes it. db-conn is updated once the server has the new password.
  - setSecret:
      name: orders-login
      stringData: {username: orders_admin, password: "Second p@ss/word 2"}
