apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "lakedoctor.name" . }}
  labels: {{- include "lakedoctor.labels" . | nindent 4 }}
data:
  settings.yaml: | {{- toYaml (.Values.config | default dict) | nindent 4 }}
  core-site.xml: |
    <configuration>
    {{- range $name, $value := .Values.hadoop }}
      <property><name>{{ html $name }}</name><value>{{ html $value | replace "\n" "&#10;" }}</value></property>
    {{- end }}
    </configuration>
