# An example for both ways of running. Keep the half that you use.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: rtff
    # `rtff up` keeps this file current. Run Prometheus as the same user.
    file_sd_configs:
      - files: [../../.rtff/prometheus-targets.json]
    # Under Compose, put Prometheus on the network rtff_default.
    dns_sd_configs:
      - type: A
        port: 8000
        refresh_interval: 10s
        names:
          - lobby-api
          - lobby-streams
          - lobby-worker
          - draft-api
          - draft-streams
          - draft-worker
          - scoring-api
          - scoring-streams
          - scoring-worker
          - feed-api
          - feed-streams
          - feed-worker
    relabel_configs:
      - {source_labels: [__meta_dns_name], regex: (.+), target_label: process}
