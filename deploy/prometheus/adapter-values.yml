# Values for the prometheus-adapter chart, which gives scoring's autoscalers their figures.
# It expects Prometheus to label each pod's series with `namespace` and `pod`.
rules:
  custom:
    - seriesQuery: 'rtff_streams_open{namespace!="",pod!=""}'
      resources: {overrides: {namespace: {resource: namespace}, pod: {resource: pod}}}
      metricsQuery: sum by (<<.GroupBy>>) (rtff_streams_open{<<.LabelMatchers>>})
  external:
    # The longer of Totally Football's lag and the p99 from an event to the streams.
    - seriesQuery: 'rtff_duel_clock_lag_seconds{namespace!=""}'
      resources: {overrides: {namespace: {resource: namespace}}}
      name: {matches: ".*", as: rtff_scoring_lag_seconds}
      metricsQuery: >-
        max(rtff_duel_clock_lag_seconds{<<.LabelMatchers>>} or histogram_quantile(0.99,
        sum by (le) (rate(rtff_event_to_push_seconds_bucket{<<.LabelMatchers>>}[1m]))) > 0)
