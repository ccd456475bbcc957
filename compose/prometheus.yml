global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: treegame
    # The service name resolves to one address for each replica.
    dns_sd_configs:
      - {names: [treegame], type: A, port: 9464, refresh_interval: 5s}
  - job_name: treegame-serve
    static_configs:
      - targets: ["serve:8080"]
