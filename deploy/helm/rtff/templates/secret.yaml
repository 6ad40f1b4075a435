{{- if not .Values.existingSecret }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace .Release.Name).data | default dict }}
{{- $secrets := dict }}
{{- range list "signing-key" "operator-token" "postgres-password" "rabbitmq-password" "lobby-password" "draft-password" "scoring-password" "feed-password" }}
{{- $_ := set $secrets . (get $kept . | b64dec | default (randAlphaNum 48)) }}
{{- end }}
{{- if .Values.postgres.hosts }}
{{- $_ := set $secrets "postgres-password" (required "postgres.hosts needs postgres.password, or existingSecret" .Values.postgres.password) }}
{{- end }}
{{- if and .Values.rabbitmq.external (not .Values.rabbitmq.url) }}
{{- fail "rabbitmq.external needs rabbitmq.url, or existingSecret" }}
{{- end }}
{{- $trial := printf "amqp://rtff:%s@%s-rabbitmq/%%2F" (get $secrets "rabbitmq-password") .Release.Name }}
{{- $_ := set $secrets "amqp-url" (.Values.rabbitmq.url | default $trial) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
  # The data outlives the release, and is of no use without these.
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range $key, $value := $secrets }}
  {{ $key }}: {{ b64enc $value }}
  {{- end }}
{{- end }}
