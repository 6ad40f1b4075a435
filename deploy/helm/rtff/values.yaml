# docs/kubernetes.md explains these.
image:
  repository: rtff
  tag: local
  pullPolicy: IfNotPresent
  pullSecrets: []

# RTFF_* variables for every process: see docs/settings.md.
settings: {}
# A Secret with more of them, such as providers' keys.
settingsSecret: ""
# A Secret with the keys of the one that the chart would make.
existingSecret: ""

# With no hosts, the chart starts one PostgreSQL for a trial.
postgres:
  hosts: ""  # HOST:PORT, or several with commas between
  database: rtff
  user: rtff  # Must be able to create roles and schemas.
  password: ""
  options: ""  # Such as sslmode=require&target_session_attrs=read-write
  maxConnections: 700
  poolSize: 8
  trial: {image: "postgres:17.6", storage: 5Gi}

# With no URL, the chart starts one RabbitMQ for a trial.
rabbitmq:
  url: ""
  external: false  # True if the URL is in existingSecret.
  trial: {image: "rabbitmq:4.1.4", storage: 2Gi}

# Of each process of the lobby, the draft and feed-ingest.
replicas: 2
resources:
  requests: {cpu: 50m, memory: 128Mi}
  limits: {memory: 512Mi}

scoring:
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 2Gi}
  # A process can use one core, so each kind also grows at this much processor.
  cpu: 700m
  api: {min: 1, max: 6}
  streams: {min: 1, max: 6, openStreams: 5000, drainSeconds: 20}
  worker: {min: 1, max: 4, lagMilliseconds: 500}

frontDoor:
  replicas: 2
  serviceType: ClusterIP
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 1Gi}

ingress:
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # Who may read the processes' metrics.
  scrapers:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}

clusterDomain: cluster.local
