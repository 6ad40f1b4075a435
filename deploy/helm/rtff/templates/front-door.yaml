{{- $self := list . "nginx" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-nginx
  labels: {{- include "rtff.labels" $self | nindent 4 }}
spec:
  replicas: {{ .Values.frontDoor.replicas }}
  {{- include "rtff.rolling" $self | nindent 2 }}
  template:
    metadata:
      labels: {{- include "rtff.labels" $self | nindent 8 }}
    spec:
      {{- include "rtff.pod" . | nindent 6 }}
      {{- include "rtff.spread" $self | nindent 6 }}
      containers:
        - name: nginx
          {{- include "rtff.container" . | nindent 10 }}
          command: [rtff, serve, nginx]
          ports: [{name: http, containerPort: 8000}]
          resources: {{ toJson .Values.frontDoor.resources }}
          env:
            - {name: RTFF_PROCESS_HOSTS, value: "{{ .Release.Name }}-*.{{ .Release.Namespace }}.svc.{{ .Values.clusterDomain }}"}
            {{- include "rtff.settings" . | indent 12 }}
          startupProbe: {tcpSocket: {port: http}, periodSeconds: 2, failureThreshold: 150}
          readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 3}
          livenessProbe: {tcpSocket: {port: http}}
          lifecycle: {preStop: {exec: {command: [sleep, "8"]}}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "rtff.labels" $self | nindent 4 }}
spec:
  type: {{ .Values.frontDoor.serviceType }}
  {{- if ne .Values.frontDoor.serviceType "ClusterIP" }}
  # Keeps players' addresses, by which the rate limits count.
  externalTrafficPolicy: Local
  {{- end }}
  selector: {{- include "rtff.labels" $self | nindent 4 }}
  ports: [{name: http, port: 80, targetPort: http}]
---
{{ include "rtff.budget" $self }}
{{- with .Values.ingress }}{{ if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $.Release.Name }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls: [{hosts: [{{ quote .host }}], secretName: {{ .tlsSecret }}}]
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: {{ $.Release.Name }}, port: {name: http}}}}
{{- end }}{{ end }}
