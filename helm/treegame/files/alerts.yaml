groups:
  - name: treegame
    rules:
      - alert: TreegameDown
        expr: |
          sum by (namespace, service) (treegame_ready{job="treegame"}) == 0
          or sum by (namespace, service) (up{job="treegame"}) == 0
          or absent(up{job="treegame"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No treegame process is ready.
          runbook: docs/runbook.md#treegamedown
      - alert: TreegameStalled
        expr: |
          sum by (namespace, service) (treegame_lag_records) > 0
          and sum by (namespace, service) (rate(treegame_records_total[2m])) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Queries are waiting, and none is being answered.
          runbook: docs/runbook.md#treegamestalled
      - alert: TreegameLagGrowing
        expr: |
          sum by (namespace, service) (treegame_lag_records) > 10000
          and deriv(sum by (namespace, service) (treegame_lag_records)[5m:30s]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The lag has been growing for 15 minutes.
          runbook: docs/runbook.md#treegamelaggrowing
      # The two alerts above cannot see such partitions, and TreegameDown needs all processes to fail.
      - alert: TreegameLagUnknown
        expr: |
          sum by (namespace, service) (
            (treegame_assigned_partitions - count without (topic, partition) (treegame_lag_records))
            or treegame_assigned_partitions
          ) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The brokers of some input partitions do not answer.
          runbook: docs/runbook.md#treegamelagunknown
      - alert: TreegameWorkersIdle
        expr: |
          sum by (namespace, service) (treegame_idle_workers) > 0
        for: 15m
        labels: {severity: info}
        annotations:
          summary: Some workers have no partition, and only stand by.
          runbook: docs/runbook.md#treegameworkersidle
      # A loss is usually found at a start, before the first scrape, and increase() misses that.
      - alert: TreegameInputLost
        expr: |
          sum by (namespace, service) (
            increase(treegame_skipped_offsets_total[1h]) > 0
            or (treegame_skipped_offsets_total > 0 unless treegame_skipped_offsets_total offset 1h)
          )
        labels: {severity: critical}
        annotations:
          summary: Retention has deleted queries before they were answered.
          runbook: docs/runbook.md#treegameinputlost
      - alert: TreegameRejectionsHigh
        expr: |
          sum by (namespace, service) (rate(treegame_queries_total{outcome="rejected", job!="treegame-serve"}[5m]))
          / sum by (namespace, service) (rate(treegame_queries_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 5% of queries are rejected.
          runbook: docs/runbook.md#treegamerejectionshigh
      - alert: TreegameInternalError
        expr: |
          sum by (namespace, service) (increase(treegame_rejections_total{code="internal_error"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A query has hit a bug in treegame.
          runbook: docs/runbook.md#treegameinternalerror
      - alert: TreegameTransactionsAborting
        expr: |
          sum by (namespace, service) (rate(treegame_transactions_total{result="aborted"}[5m]))
          / sum by (namespace, service) (rate(treegame_transactions_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 5% of transactions abort.
          runbook: docs/runbook.md#treegametransactionsaborting
