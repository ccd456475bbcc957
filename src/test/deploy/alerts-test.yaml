# Each test lists all alerts that fire, so it also shows that the others stay quiet.
rule_files: [../../../helm/treegame/files/alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a healthy job with a restart, a short backlog and a few rejections and aborts is quiet
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x9 0 0 1x30}
      - {series: 'treegame_ready{job="treegame"}', values: 1x9 stale _ 0 1x29}
      - {series: 'treegame_lag_records{partition="0"}', values: 0x9 20000+20000x4 0x30}
      - {series: 'treegame_records_total', values: 0+1040x40}
      - {series: 'treegame_queries_total{outcome="blue_wins"}', values: 0+1000x40}
      - {series: 'treegame_queries_total{outcome="rejected"}', values: 0+40x40}
      - {series: 'treegame_rejections_total{code="malformed"}', values: 0+40x40}
      - {series: 'treegame_rejections_total{code="internal_error"}', values: 0x40}
      - {series: 'treegame_transactions_total{result="committed"}', values: 0+600x40}
      - {series: 'treegame_transactions_total{result="aborted"}', values: 0+6x40}
    promql_expr_test:
      - {expr: 'max_over_time(ALERTS{alertstate="firing"}[40m])', eval_time: 40m, exp_samples: []}

  - name: an idle job, one that works off a backlog, and one that gets empty batches are quiet
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x40}
      - {series: 'treegame_lag_records{service="idle"}', values: 0x40}
      - {series: 'treegame_queries_total{service="idle",outcome="rejected"}', values: 5x40}
      - {series: 'treegame_lag_records{service="busy"}', values: 900000-1000x40}
      - {series: 'treegame_records_total{service="busy"}', values: 0+1000x40}
      - {series: 'treegame_lag_records{service="empty"}', values: 50x40}
      - {series: 'treegame_records_total{service="empty"}', values: 0+1000x40}
      - {series: 'treegame_queries_total{service="empty"}', values: 7x40}
    promql_expr_test:
      - {expr: 'max_over_time(ALERTS{alertstate="firing"}[40m])', eval_time: 40m, exp_samples: []}

  - name: no target at all
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameDown"}', value: 1}]

  - name: every scrape fails
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameDown"}', value: 1}]

  - name: up but not ready
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_ready{job="treegame"}', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameDown"}', value: 1}]

  - name: lag without progress
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_lag_records', values: 50x30}
      - {series: 'treegame_records_total', values: 7x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameStalled"}', value: 1}]

  - name: progress slower than the input
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_lag_records', values: 10000+5000x30}
      - {series: 'treegame_queries_total', values: 0+1000x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameLagGrowing"}', value: 1}]

  - name: one process of two measures none of its partitions, or only some
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_assigned_partitions{service="none",instance="a"}', values: 1x30}
      - {series: 'treegame_assigned_partitions{service="none",instance="b"}', values: 1x30}
      - {series: 'treegame_lag_records{service="none",instance="a",topic="in",partition="0"}', values: 0x30}
      - {series: 'treegame_assigned_partitions{service="some"}', values: 2x30}
      - {series: 'treegame_lag_records{service="some",topic="in",partition="0"}', values: 0x30}
      - {series: 'treegame_assigned_partitions{service="all"}', values: 1x30}
      - {series: 'treegame_lag_records{service="all",topic="in",partition="0"}', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname, service) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="TreegameLagUnknown",service="none"}', value: 1}
          - {labels: '{alertname="TreegameLagUnknown",service="some"}', value: 1}

  - name: more workers than partitions, for good and during an update
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_idle_workers{service="spare"}', values: 2x30}
      - {series: 'treegame_idle_workers{service="updating"}', values: 0x20 1x9}
    promql_expr_test:
      - expr: count by (alertname, service) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameWorkersIdle",service="spare"}', value: 1}]

  - name: input is lost while a job runs, and before a new process is first scraped
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x200}
      - {series: 'treegame_skipped_offsets_total{service="running"}', values: 0x90 7x110}
      - {series: 'treegame_skipped_offsets_total{service="restarted"}', values: _x90 7x110}
      - {series: 'treegame_skipped_offsets_total{service="healthy"}', values: 0x200}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 100m
        exp_samples: [{labels: '{alertname="TreegameInputLost"}', value: 2}]
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 190m, exp_samples: []}

  - name: one query in ten is rejected
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_queries_total{outcome="rejected"}', values: 0+100x30}
      - {series: 'treegame_queries_total{outcome="blue_wins"}', values: 0+900x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameRejectionsHigh"}', value: 1}]

  - name: a single internal error
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_rejections_total{code="internal_error"}', values: 0x25 1x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameInternalError"}', value: 1}]

  - name: one transaction in ten aborts
    interval: 1m
    input_series:
      - {series: 'up{job="treegame"}', values: 1x30}
      - {series: 'treegame_transactions_total{result="aborted"}', values: 0+10x30}
      - {series: 'treegame_transactions_total{result="committed"}', values: 0+90x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{alertname="TreegameTransactionsAborting"}', value: 1}]
