# Example rules. docs/runbook.md says what to do about each.
# Every worker of a service reports the same figures of it, hence the max and min.
groups:
  - name: rtff
    rules:
      - alert: ProcessDown
        expr: up{job="rtff"} == 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} does not answer"}

      # A stopped container leaves the list of targets, and so is never "down".
      - alert: WorkerMissing
        expr: (count(count by (service) (rtff_database_up)) or vector(0)) < 4
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Only {{ $value }} of the 4 services have a worker"}

      - alert: DatabaseDown
        expr: max by (service) (rtff_database_up) == 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.service }} cannot reach PostgreSQL"}

      - alert: BrokerDown
        expr: max by (service) (rtff_broker_up) == 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.service }} cannot reach RabbitMQ"}

      - alert: OutboxStuck
        expr: max by (service) (rtff_outbox_age_seconds) > 30
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.service }} has had a message unsent for {{ $value | humanizeDuration }}"}

      - alert: QueueBacklog
        expr: max by (service) (rtff_queue_depth) > 500
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} messages wait for {{ $labels.service }}"}

      - alert: DeadLetters
        expr: max by (service) (rtff_dead_letters) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.service }} gave up on {{ $value }} messages"}

      - alert: MessagesLost
        expr: min(rtff_held_batches) > 0 or min by (service) (rtff_waiting_messages) > 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} messages wait for an earlier one that has not come"}

      - alert: ShardsUnowned
        expr: min(rtff_shards_unowned) > 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} shards have no worker, so their games' streams stand still"}

      - alert: DuelsLate
        expr: min(rtff_duel_clock_lag_seconds) > 5
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "Totally Football's clocks and bots are {{ $value | humanizeDuration }} behind"}

      - alert: FeedSilent
        expr: max(rtff_stale_matches) > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} matches are in play with a silent feed"}

      - alert: ProviderFailing
        expr: max(rtff_failing_providers) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A live provider's calls fail"}

      - alert: QuotaLow
        expr: min(rtff_provider_quota_left) < 500
        labels: {severity: warning}
        annotations: {summary: "A provider allows only {{ $value }} more requests"}

      - alert: SlowPush
        expr: histogram_quantile(0.99, sum by (le) (rate(rtff_event_to_push_seconds_bucket[5m]))) > 1
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "One event in 100 takes over {{ $value | humanizeDuration }} to reach the streams"}

      - alert: ServerErrors
        expr: >-
          sum(rate(rtff_http_request_seconds_count{route=~".* /v1/.*", status=~"5.."}[5m]))
          / sum(rate(rtff_http_request_seconds_count{route=~".* /v1/.*"}[5m])) > 0.02
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of requests fail"}
