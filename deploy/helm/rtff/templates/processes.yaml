{{- range $service := include "rtff.services" . | splitList " " }}
{{- range $kind := list "api" "streams" "worker" }}
{{- $process := printf "%s-%s" $service $kind }}
{{- $self := list $ $process }}
{{- $drain := ternary $.Values.scoring.streams.drainSeconds 8 (eq $service "scoring") | int }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $process }}
  labels: {{- include "rtff.labels" $self | nindent 4 }}
spec:
  {{- if ne $service "scoring" }}
  replicas: {{ $.Values.replicas }}
  {{- end }}
  {{- include "rtff.rolling" $self | nindent 2 }}
  template:
    metadata:
      labels:
        {{- include "rtff.labels" $self | nindent 8 }}
        rtff/role: process
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
        rtff/broker: {{ sha256sum $.Values.rabbitmq.url | trunc 8 | quote }}
    spec:
      {{- include "rtff.pod" $ | nindent 6 }}
      {{- include "rtff.spread" $self | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $drain 30 }}
      containers:
        - name: {{ $process }}
          {{- include "rtff.container" $ | nindent 10 }}
          command: [rtff, serve, {{ $process }}]
          ports: [{name: http, containerPort: 8000}]
          resources: {{ ternary $.Values.scoring.resources $.Values.resources (eq $service "scoring") | toJson }}
          {{- with $.Values.settingsSecret }}
          envFrom: [{secretRef: {name: {{ . }}}}]
          {{- end }}
          env:
            {{- $role := printf "%s_%s" $.Values.postgres.database $service }}
            {{- include "rtff.database" (list $ $role (printf "%s-password" $service)) | nindent 12 }}
            {{- include "rtff.fromSecret" (list $ "RTFF_AMQP_URL" "amqp-url") | nindent 12 }}
            {{- include "rtff.fromSecret" (list $ "RTFF_SIGNING_KEY" "signing-key") | nindent 12 }}
            {{- include "rtff.fromSecret" (list $ "RTFF_OPERATOR_TOKEN" "operator-token") | nindent 12 }}
            - {name: RTFF_POOL_SIZE, value: "{{ $.Values.postgres.poolSize }}"}
            {{- include "rtff.settings" $ | indent 12 }}
          # Once it has reached its servers it stays ready: without the broker, reads and plays still work.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 6, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 5, timeoutSeconds: 8}
          livenessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 10, timeoutSeconds: 8}
          {{- if eq $kind "streams" }}
          lifecycle: {preStop: {httpGet: {path: "/drain/{{ $drain }}", port: http}}}
          {{- else if eq $kind "api" }}
          # Until the front doors have let go of it.
          lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
          {{- end }}
---
# Headless, since the front door chooses among the pods: a game's phones all go to one.
apiVersion: v1
kind: Service
metadata:
  name: {{ $.Release.Name }}-{{ $process }}
  labels: {{- include "rtff.labels" $self | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "rtff.labels" $self | nindent 4 }}
  ports: [{name: http, port: 8000}]
---
{{ include "rtff.budget" $self }}
{{- end }}
{{- end }}
