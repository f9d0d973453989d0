# Prometheus alert rules. They expect one scrape job named "madang", for every --metrics-port.
groups:
  - name: madang
    rules:
      - alert: MadangDown
        expr: up{job="madang"} == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: A process does not answer its scrapes.
      - alert: MadangStuck
        expr: madang_live == 0
        labels: { severity: page }
        annotations:
          summary: A room node's loop is stuck. Restart it.
      - alert: MadangUnready
        expr: madang_ready == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: A process is unready for longer than a drain takes. Look at its database.
      - alert: MadangSlowTicks
        expr: histogram_quantile(0.99, rate(madang_tick_seconds_bucket[5m])) > 0.05
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: Ticks take longer than their 50 ms. Add a room node.
      - alert: MadangSlowCalls
        expr: histogram_quantile(0.99, sum without (method) (rate(madang_call_seconds_bucket[5m]))) > 1
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: One call in a hundred takes over a second. Look at the database.
      - alert: MadangQueueIsLong
        expr: madang_queue_depth > 2000
        for: 2m
        labels: { severity: warn }
        annotations:
          summary: Work is piling up in front of the database or a service.
      - alert: MadangNearALimit
        expr: madang_in_use / madang_limit > 0.8
        for: 5m
        labels: { severity: warn }
        annotations:
          summary: A process uses over 80% of a limit. Add a replica.
      - alert: MadangCallsFail
        expr: sum without (reason) (rate(madang_refusals_total{reason=~"UNAVAILABLE|BUSY"}[5m])) > 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Calls are being refused for an outage or overload.
      - alert: MadangInternalErrors
        expr: increase(madang_refusals_total{reason="INTERNAL"}[10m]) > 0
        labels: { severity: warn }
        annotations:
          summary: A call failed for a fault of the server's. Its log says why.
      - alert: MadangStrandedClaims
        expr: madang_stranded_claims > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Quest rewards are not being paid. Look at the inventory service.
      - alert: MadangContentDiffers
        expr: count by (job) (count by (job, version) (madang_content_info)) > 1
        for: 15m
        labels: { severity: warn }
        annotations:
          summary: Processes run different content. Finish the reload or the rollout.
