# Each alert fires for the instance "bad", and not for "good", which comes close.
rule_files: [../../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - series: 'up{job="madang", instance="bad"}'
        values: 1 0x30
      - series: 'up{job="madang", instance="good"}'
        values: 1x19 0 1x9
    alert_rule_test:
      - alertname: MadangDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, job: madang, instance: bad }
            exp_annotations:
              summary: A process does not answer its scrapes.
  - interval: 1m
    input_series:
      - series: 'madang_live{job="madang", instance="bad"}'
        values: 1x19 0
      - series: 'madang_live{job="madang", instance="good"}'
        values: 1x30
    alert_rule_test:
      - alertname: MadangStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, job: madang, instance: bad }
            exp_annotations:
              summary: A room node's loop is stuck. Restart it.
  - interval: 1m
    input_series:
      - series: 'madang_ready{job="madang", instance="bad"}'
        values: 1 0x30
      - series: 'madang_ready{job="madang", instance="good"}'
        values: 1x17 0x2
    alert_rule_test:
      - alertname: MadangUnready
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, job: madang, instance: bad }
            exp_annotations:
              summary: A process is unready for longer than a drain takes. Look at its database.
  - interval: 1m
    input_series:
      - series: 'madang_tick_seconds_bucket{job="madang", instance="bad", le="0.05"}'
        values: 0+900x30
      - series: 'madang_tick_seconds_bucket{job="madang", instance="bad", le="0.25"}'
        values: 0+1000x30
      - series: 'madang_tick_seconds_bucket{job="madang", instance="bad", le="+Inf"}'
        values: 0+1000x30
      - series: 'madang_tick_seconds_bucket{job="madang", instance="good", le="0.05"}'
        values: 0+995x30
      - series: 'madang_tick_seconds_bucket{job="madang", instance="good", le="0.25"}'
        values: 0+1000x30
      - series: 'madang_tick_seconds_bucket{job="madang", instance="good", le="+Inf"}'
        values: 0+1000x30
    alert_rule_test:
      - alertname: MadangSlowTicks
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warn, job: madang, instance: bad }
            exp_annotations:
              summary: Ticks take longer than their 50 ms. Add a room node.
  - interval: 1m
    input_series:
      - series: 'madang_call_seconds_bucket{job="madang", instance="bad", method="Transact", le="1"}'
        values: 0+900x30
      - series: 'madang_call_seconds_bucket{job="madang", instance="bad", method="Transact", le="5.0"}'
        values: 0+1000x30
      - series: 'madang_call_seconds_bucket{job="madang", instance="bad", method="Transact", le="+Inf"}'
        values: 0+1000x30
      - series: 'madang_call_seconds_bucket{job="madang", instance="good", method="Transact", le="1"}'
        values: 0+995x30
      - series: 'madang_call_seconds_bucket{job="madang", instance="good", method="Transact", le="5.0"}'
        values: 0+1000x30
      - series: 'madang_call_seconds_bucket{job="madang", instance="good", method="Transact", le="+Inf"}'
        values: 0+1000x30
    alert_rule_test:
      - alertname: MadangSlowCalls
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warn, job: madang, instance: bad }
            exp_annotations:
              summary: One call in a hundred takes over a second. Look at the database.
  - interval: 1m
    input_series:
      - series: 'madang_queue_depth{job="madang", instance="bad"}'
        values: 3000x30
      - series: 'madang_queue_depth{job="madang", instance="good"}'
        values: 0x19 3000
    alert_rule_test:
      - alertname: MadangQueueIsLong
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warn, job: madang, instance: bad }
            exp_annotations:
              summary: Work is piling up in front of the database or a service.
  - interval: 1m
    input_series:
      - series: 'madang_in_use{job="madang", instance="bad"}'
        values: 90x30
      - series: 'madang_limit{job="madang", instance="bad"}'
        values: 100x30
      - series: 'madang_in_use{job="madang", instance="good"}'
        values: 90x30
      - series: 'madang_limit{job="madang", instance="good"}'
        values: 200x30
    alert_rule_test:
      - alertname: MadangNearALimit
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warn, job: madang, instance: bad }
            exp_annotations:
              summary: A process uses over 80% of a limit. Add a replica.
  - interval: 1m
    input_series:
      - series: 'madang_refusals_total{job="madang", instance="bad", reason="BUSY"}'
        values: 0+40x30
      - series: 'madang_refusals_total{job="madang", instance="bad", reason="UNAVAILABLE"}'
        values: 0+40x30
      - series: 'madang_refusals_total{job="madang", instance="good", reason="BAG_FULL"}'
        values: 0+900x30
    alert_rule_test:
      - alertname: MadangCallsFail
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, job: madang, instance: bad }
            exp_annotations:
              summary: Calls are being refused for an outage or overload.
  - interval: 1m
    input_series:
      - series: 'madang_refusals_total{job="madang", instance="bad", reason="INTERNAL"}'
        values: 0x15 1x15
      - series: 'madang_refusals_total{job="madang", instance="good", reason="INTERNAL"}'
        values: 0 1x30
    alert_rule_test:
      - alertname: MadangInternalErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels:
              { severity: warn, job: madang, instance: bad, reason: INTERNAL }
            exp_annotations:
              summary: A call failed for a fault of the server's. Its log says why.
  - interval: 1m
    input_series:
      - series: 'madang_stranded_claims{job="madang", instance="bad"}'
        values: 1x30
      - series: 'madang_stranded_claims{job="madang", instance="good"}'
        values: 0x18 5x2
    alert_rule_test:
      - alertname: MadangStrandedClaims
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, job: madang, instance: bad }
            exp_annotations:
              summary: Quest rewards are not being paid. Look at the inventory service.
  - interval: 1m
    input_series:
      - series: 'madang_content_info{job="madang", instance="a", version="one"}'
        values: 1x30
      - series: 'madang_content_info{job="madang", instance="b", version="two"}'
        values: 1x20 stale
      - series: 'madang_content_info{job="madang", instance="b", version="one"}'
        values: _x21 1x9
    alert_rule_test:
      - alertname: MadangContentDiffers
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warn, job: madang }
            exp_annotations:
              summary: Processes run different content. Finish the reload or the rollout.
      - alertname: MadangContentDiffers
        eval_time: 25m
        exp_alerts: []
