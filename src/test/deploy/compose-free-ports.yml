# Lets the test's containers run beside anything that holds the usual ports.
services:
  kafka:
    ports: !reset []
  prometheus:
    ports: !override ["127.0.0.1::9090"]
  serve:
    ports: !override ["127.0.0.1::8080"]
