apiVersion: 1
providers:
  - name: treegame
    type: file
    options: {path: /etc/dashboards}
