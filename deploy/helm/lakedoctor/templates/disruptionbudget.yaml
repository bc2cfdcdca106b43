{{- if gt (int .Values.replicaCount) 1 }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "lakedoctor.name" . }}
  labels: {{- include "lakedoctor.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "lakedoctor.selector" . | nindent 6 }}
{{- end }}
