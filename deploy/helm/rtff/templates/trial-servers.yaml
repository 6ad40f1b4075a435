{{- $servers := dict }}
{{- if not .Values.postgres.hosts }}
{{- $_ := set $servers "postgres" (dict "port" 5432 "data" "/var/lib/postgresql/data") }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-postgres
data:
  settings.sql: |
    ALTER SYSTEM SET max_connections = {{ int .Values.postgres.maxConnections }};
    ALTER SYSTEM SET shared_buffers = '256MB';
{{- end }}
{{- if include "rtff.startsRabbitmq" . }}
{{- $_ := set $servers "rabbitmq" (dict "port" 5672 "data" "/var/lib/rabbitmq") }}
{{- end }}
{{- range $name, $server := $servers }}
{{- $self := list $ $name }}
{{- $trial := (get $.Values $name).trial }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  serviceName: {{ $.Release.Name }}-{{ $name }}
  selector:
    matchLabels: {{- include "rtff.labels" $self | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "rtff.labels" $self | nindent 8 }}
        rtff/role: server
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      containers:
        - name: {{ $name }}
          image: {{ quote $trial.image }}
          resources: {requests: {cpu: 100m, memory: 512Mi}}
          readinessProbe: {tcpSocket: {port: {{ $server.port }}}, periodSeconds: 3}
          {{- if eq $name "postgres" }}
          env:
            - {name: PGDATA, value: {{ $server.data }}/cluster}
            - {name: POSTGRES_DB, value: {{ quote $.Values.postgres.database }}}
            - {name: POSTGRES_USER, value: {{ quote $.Values.postgres.user }}}
            {{- include "rtff.fromSecret" (list $ "POSTGRES_PASSWORD" "postgres-password") | nindent 12 }}
          {{- else }}
          env:
            - {name: RABBITMQ_NODENAME, value: rtff@localhost}
            - {name: RABBITMQ_DEFAULT_USER, value: rtff}
            {{- include "rtff.fromSecret" (list $ "RABBITMQ_DEFAULT_PASS" "rabbitmq-password") | nindent 12 }}
          {{- end }}
          volumeMounts:
            - {name: data, mountPath: {{ $server.data }}}
      {{- if eq $name "postgres" }}
            - {name: settings, mountPath: /docker-entrypoint-initdb.d}
      volumes: [{name: settings, configMap: {name: {{ $.Release.Name }}-postgres}}]
      {{- end }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ $trial.storage }}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  selector: {{- include "rtff.labels" $self | nindent 4 }}
  ports: [{port: {{ $server.port }}}]
{{- end }}
