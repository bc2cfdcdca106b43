{{- define "lakedoctor.name" -}}
{{- contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) | trunc 57 | trimSuffix "-" -}}
{{- end }}

{{- define "lakedoctor.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "lakedoctor.labels" -}}
{{ include "lakedoctor.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "lakedoctor.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (.Values.serviceAccount.create | ternary (include "lakedoctor.name" .) "default") -}}
{{- end }}

{{/* The name and key of a secret. It takes the root, the secret's values, their path, and its key in the chart's Secret. */}}
{{- define "lakedoctor.secretRef" -}}
{{- $root := index . 0 -}}
{{- $secret := index . 1 | default dict -}}
{{- $path := index . 2 -}}
{{- if eq (empty $secret.value) (empty $secret.secretName) -}}
{{- fail (printf "Set either %s.secretName or %s.value." $path $path) -}}
{{- end -}}
name: {{ $secret.secretName | default (include "lakedoctor.name" $root) | quote }}
key: {{ empty $secret.secretName | ternary (index . 3) $secret.secretKey | quote }}
{{- end }}
