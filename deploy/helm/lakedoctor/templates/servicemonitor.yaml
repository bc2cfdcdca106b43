{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "lakedoctor.name" . }}
  labels: {{- merge (dict) (.Values.serviceMonitor.labels | default dict) (include "lakedoctor.labels" . | fromYaml) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "lakedoctor.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /actuator/prometheus
      interval: {{ .Values.serviceMonitor.interval | quote }}
      authorization:
        type: Bearer
        credentials: {{- include "lakedoctor.secretRef" (list . .Values.serviceMonitor.token "serviceMonitor.token" "read-token") | nindent 10 }}
{{- end }}
