{{- if not .Values.spool.existingClaim }}
{{- if and (gt (int .Values.replicaCount) 1) (ne .Values.spool.accessMode "ReadWriteMany") }}
{{- fail "Replicas share the spool. Set spool.accessMode to ReadWriteMany, or replicaCount to 1." }}
{{- end }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "lakedoctor.name" . }}-spool
  labels: {{- include "lakedoctor.labels" . | nindent 4 }}
spec:
  accessModes: [{{ .Values.spool.accessMode }}]
  {{- with .Values.spool.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.spool.size | quote }}
{{- end }}
