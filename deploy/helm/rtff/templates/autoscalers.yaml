{{- range $kind := list "api" "streams" "worker" }}
{{- $scale := get $.Values.scoring $kind }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $.Release.Name }}-scoring-{{ $kind }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $.Release.Name }}-scoring-{{ $kind }}}
  minReplicas: {{ $scale.min }}
  maxReplicas: {{ $scale.max }}
  behavior:
    # Half-time must not shrink it.
    scaleDown:
      stabilizationWindowSeconds: 1200
      policies: [{type: Pods, value: 1, periodSeconds: 120}]
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: AverageValue, averageValue: {{ $.Values.scoring.cpu | quote }}}}
    {{- if eq $kind "streams" }}
    - type: Pods
      pods:
        metric: {name: rtff_streams_open}
        target: {type: AverageValue, averageValue: "{{ int $scale.openStreams }}"}
    {{- else if eq $kind "worker" }}
    - type: External
      external:
        metric: {name: rtff_scoring_lag_seconds}
        target: {type: Value, value: "{{ int $scale.lagMilliseconds }}m"}
    {{- end }}
{{- end }}
