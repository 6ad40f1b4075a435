{{- if .Values.networkPolicy.enabled }}
{{- $ours := dict "app.kubernetes.io/name" "rtff" "app.kubernetes.io/instance" .Release.Name }}
{{- $door := dict "podSelector" (dict "matchLabels" (merge (dict "app.kubernetes.io/component" "nginx") $ours)) }}
# The processes believe what a request says of its sender's address, so only the front door may send one.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Release.Name }}-processes
spec:
  podSelector: {matchLabels: {{ merge (dict "rtff/role" "process") $ours | toJson }}}
  ingress:
    - from: {{ prepend .Values.networkPolicy.scrapers $door | toJson }}
      ports: [{port: 8000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Release.Name }}-trial-servers
spec:
  podSelector: {matchLabels: {{ merge (dict "rtff/role" "server") $ours | toJson }}}
  ingress:
    - from:
        - podSelector:
            matchLabels: {{ toJson $ours }}
            matchExpressions: [{key: app.kubernetes.io/component, operator: NotIn, values: [nginx]}]
      ports: [{port: 5432}, {port: 5672}]
{{- end }}
