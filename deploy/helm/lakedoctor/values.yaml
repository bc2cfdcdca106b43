# docs/kubernetes.md explains these. Each secret is given as a value, or as the key of a Secret that you have made.

image:
  # Required. Build the Dockerfile and push the image to your own registry.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicaCount: 2

# Required. It turns login on, which no value turns off.
adminToken:
  value: ""
  secretName: ""
  secretKey: admin-token

database:
  # Required, as in jdbc:postgresql://postgres:5432/lakedoctor
  url: ""
  username: lakedoctor
  # Leave it out where a proxy signs in to the database.
  password:
    value: ""
    secretName: ""
    secretKey: password

# The only places that the service may read tables and logs from.
storageRoots: []

# Any other settings of the service, as in a --config file. It becomes a ConfigMap, so write ${NAME} for a secret.
config: {}

# Settings for core-site.xml, each value in quotes. Write ${env.NAME} for a secret.
hadoop: {}

javaOpts: -XX:MaxRAMPercentage=70
extraEnv: []
extraEnvFrom: []
extraVolumes: []
extraVolumeMounts: []

# Uploads wait here, and any replica may analyse them.
spool:
  existingClaim: ""
  storageClass: ""
  # ReadWriteOnce is enough for one replica.
  accessMode: ReadWriteMany
  size: 50Gi

serviceAccount:
  create: true
  name: ""
  # For workload identity, such as eks.amazonaws.com/role-arn.
  annotations: {}

service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  # The Secret that holds the host's certificate. Leave it out only if TLS ends before the ingress.
  tlsSecretName: ""
  annotations: {}

serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
  # Required if it is enabled. The service accepts it with the role read, and Prometheus sends it.
  token:
    value: ""
    secretName: ""
    secretKey: read-token

resources:
  requests:
    cpu: "1"
    memory: 2Gi
  limits:
    memory: 2Gi

# The image's user, who needs nothing more.
podSecurityContext:
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch

podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
