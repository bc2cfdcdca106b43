# Values that turn on every part of the chart.
image: { repository: registry.example.com/lakedoctor, tag: "1", pullSecrets: [{ name: registry }] }
replicaCount: 3
adminToken: { value: the-admin-token-of-the-trial }
database: { url: "jdbc:postgresql://postgres/lakedoctor", password: { value: dummy } }
storageRoots: ["abfss://lake@corp.dfs.core.windows.net/warehouse", "gs://lake"]
config:
  lakedoctor:
    limits: { json-size: "${JSON_SIZE}", archive-entries: 2000000 }
hadoop: { fs.azure.sas.fixed.token: "sp=rl&sig=${env.SIGNATURE}" }
extraEnv: [{ name: JSON_SIZE, value: 4KB }]
extraEnvFrom: [{ secretRef: { name: storage } }]
extraVolumes: [{ name: keytab, secret: { secretName: keytab } }]
extraVolumeMounts: [{ name: keytab, mountPath: /etc/keytab, readOnly: true }]
spool: { storageClass: shared }
serviceAccount: { annotations: { azure.workload.identity/client-id: dummy } }
service: { annotations: { example.com/note: dummy } }
ingress:
  enabled: true
  className: traefik
  host: lakedoctor.example.com
  tlsSecretName: certificate
  annotations: { example.com/note: dummy }
serviceMonitor: { enabled: true, labels: { release: prometheus }, token: { value: the-read-token-of-the-trial } }
podLabels: { azure.workload.identity/use: "true" }
podAnnotations: { example.com/note: dummy }
nodeSelector: { kubernetes.io/os: linux }
tolerations: [{ key: spot, operator: Exists }]
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - { weight: 1, preference: { matchExpressions: [{ key: spot, operator: DoesNotExist }] } }
