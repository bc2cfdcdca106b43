{{- $values := dict "admin-token" .Values.adminToken.value "database-password" .Values.database.password.value "read-token" .Values.serviceMonitor.token.value }}
{{- if compact (values $values) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "lakedoctor.name" . }}
  labels: {{- include "lakedoctor.labels" . | nindent 4 }}
data:
  {{- range $key, $value := $values }}
  {{- if $value }}
  {{ $key }}: {{ b64enc $value | quote }}
  {{- end }}
  {{- end }}
{{- end }}
