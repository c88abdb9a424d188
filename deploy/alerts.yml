# Prometheus alert rules. Figures read from the database are the same on every server, so they take max, not sum.
groups:
  - name: citewell
    rules:
      - alert: ServerDown
        expr: up{job="citewell"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} or its database is down, or Prometheus's token has expired."
      - alert: RequestsFailing
        expr: sum(rate(citewell_requests_total{status=~"5.."}[5m])) / sum(rate(citewell_requests_total[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 2% of requests fail. Read the log, and run citewell doctor.
      - alert: QueueBuilding
        expr: citewell_queue_waiting > 50
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Requests keep waiting for their turn. Add cores or another server.
      - alert: AnswersSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(citewell_request_seconds_bucket{route="/v1/ask"}[10m]))) > 10
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One answer in twenty takes over 10 s. The dashboard shows which stage is slow.
      - alert: RefusalsHigh
        expr: >
          max(increase(citewell_answers_total{status="not_found"}[1h]))
            > 20 + max(increase(citewell_answers_total{status="answered"}[1h]))
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Most questions find nothing. Check the last sync and the access rules.
      - alert: RerankerFailing
        expr: sum(increase(citewell_reranker_failures_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Searches are ranked without the reranker. Run citewell doctor.
      - alert: LanguageModelFailing
        expr: >
          sum(increase(citewell_stage_seconds_count{stage="language_model"}[15m]))
            > 5 + 2 * max(increase(citewell_model_calls_total[15m]))
        labels: { severity: warning }
        annotations:
          summary: Most calls to the language model fail, so answers are quotes alone.
      - alert: ToolsFailing
        expr: sum(increase(citewell_tool_failures_total[15m])) > 5
        labels: { severity: warning }
        annotations:
          summary: Tools fail or time out. The log names them.
      - alert: WebhookBehind
        expr: max(citewell_webhook_backlog) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The ticket webhook has not been taking its posts.
      - alert: CanaryRolledBack
        expr: max(increase(citewell_canary_rollbacks_total[1h])) > 0
        labels: { severity: info }
        annotations:
          summary: A canary was rolled back. citewell canary status says why.
      - alert: SyncFailed
        expr: max by (source) (citewell_sync_failed_files) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Source {{ $labels.source }} has files or rules that cannot be read. citewell sources lists them.
      - alert: SyncHeld
        expr: max by (source) (citewell_sync_held_files) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Source {{ $labels.source }} has text held closed. citewell sources says how to go on.
      - alert: SyncStale
        expr: max by (source) (citewell_sync_age_seconds) > 26 * 3600
        labels: { severity: warning }
        annotations:
          summary: Source {{ $labels.source }} has not been synced for over a day.
