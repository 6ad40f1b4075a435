{{- $needed := include "rtff.connections" . | int }}
{{- if gt $needed (int .Values.postgres.maxConnections) }}
{{- fail (printf "At its largest this release needs %d connections, and postgres.maxConnections is %d. Raise that and the server's max_connections, or lower postgres.poolSize or the numbers of pods." $needed (int .Values.postgres.maxConnections)) }}
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-{{ ternary "install" "migrate" .Release.IsInstall }}
  {{- /* At the first install it is no hook: those run before the Secret and any trial database exist. */}}
  {{- if not .Release.IsInstall }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  {{- end }}
spec:
  backoffLimit: 2
  activeDeadlineSeconds: 900
  template:
    metadata:
      labels: {{- include "rtff.labels" (list . "migrate") | nindent 8 }}
    spec:
      {{- include "rtff.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "rtff.container" . | nindent 10 }}
          {{- if .Release.IsInstall }}
          command: [sh, -c, "until rtff migrate; do sleep 3; done"]
          {{- else }}
          command: [rtff, migrate]
          {{- end }}
          resources: {{ toJson .Values.resources }}
          env:
            {{- include "rtff.database" (list . .Values.postgres.user "postgres-password") | nindent 12 }}
            {{- range include "rtff.services" . | splitList " " }}
            {{- include "rtff.fromSecret" (list $ (printf "RTFF_%s_DATABASE_PASSWORD" (upper .)) (printf "%s-password" .)) | nindent 12 }}
            {{- end }}
