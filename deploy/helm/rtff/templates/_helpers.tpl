{{- define "rtff.services" }}lobby draft scoring feed{{ end }}

{{- define "rtff.secret" }}{{ .Values.existingSecret | default .Release.Name }}{{ end }}

{{- define "rtff.startsRabbitmq" }}{{ if not (or .Values.rabbitmq.url .Values.rabbitmq.external) }}yes{{ end }}{{ end }}

{{/* The helpers below take a list: the chart's context, and then their own arguments. */}}
{{- define "rtff.labels" -}}
app.kubernetes.io/name: rtff
app.kubernetes.io/instance: {{ (first .).Release.Name }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "rtff.fromSecret" -}}
- name: {{ index . 1 }}
  valueFrom: {secretKeyRef: {name: {{ include "rtff.secret" (first .) }}, key: {{ last . }}}}
{{- end }}

{{/* The password travels beside the URL, so that it needs no escaping. */}}
{{- define "rtff.database" -}}
{{- $ := first . }}{{ $postgres := $.Values.postgres -}}
{{- $hosts := $postgres.hosts | default (printf "%s-postgres" $.Release.Name) -}}
- name: RTFF_DATABASE_URL
  value: "postgresql://{{ index . 1 | urlquery }}@{{ $hosts }}/{{ $postgres.database }}{{ with $postgres.options }}?{{ . }}{{ end }}"
{{ include "rtff.fromSecret" (list $ "PGPASSWORD" (last .)) }}
{{- end }}

{{- define "rtff.settings" -}}
{{- range $name, $value := .Values.settings }}
- {name: {{ $name }}, value: {{ toString $value | quote }}}
{{- end }}
{{- end }}

{{- define "rtff.pod" -}}
# Kubernetes would describe this release's Services in variables that begin with RTFF_.
enableServiceLinks: false
automountServiceAccountToken: false
securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
volumes: [{name: tmp, emptyDir: {}}]
{{- with .Values.image.pullSecrets }}
imagePullSecrets: [{{ range . }}{name: {{ . }}}, {{ end }}]
{{- end }}
{{- end }}

{{- define "rtff.container" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext: {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
volumeMounts: [{name: tmp, mountPath: /tmp}]
{{- end }}

{{/* What a Deployment's spec begins with. A new pod is ready before an old one goes. */}}
{{- define "rtff.rolling" -}}
selector:
  matchLabels: {{- include "rtff.labels" . | nindent 4 }}
strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
# Time for the front doors to find it.
minReadySeconds: 5
{{- end }}

{{- define "rtff.spread" -}}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "rtff.labels" . | nindent 8 }}
{{- end }}

{{- define "rtff.budget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ (first .).Release.Name }}-{{ last . }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "rtff.labels" . | nindent 6 }}
{{- end }}

{{/* Every kind at its most, with one more of each for a roll-out; each pod's pool and its listeners; and ten spare. */}}
{{- define "rtff.connections" -}}
{{- $scoring := .Values.scoring -}}
{{- $pods := add (mul 9 .Values.replicas) $scoring.api.max $scoring.streams.max $scoring.worker.max 12 -}}
{{- add (mul $pods (add .Values.postgres.poolSize 5)) 10 -}}
{{- end }}
