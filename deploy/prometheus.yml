# Scrape each server by its own address, not through the proxy: requests and stages are counted per server.
rule_files: [alerts.yml]
scrape_configs:
  - job_name: citewell
    authorization:
      credentials_file: citewell.token # citewell token create prometheus --role admin --days 365
    static_configs:
      - targets: ["127.0.0.1:8000"]
