apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "lakedoctor.name" . }}
  labels: {{- include "lakedoctor.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicaCount }}
  # An earlier release must not run on a database that a later one has migrated.
  strategy:
    type: Recreate
  selector:
    matchLabels: {{- include "lakedoctor.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "lakedoctor.labels" . | fromYaml) (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      annotations:
        checksum/settings: {{ cat (include (print .Template.BasePath "/configmap.yaml") .) (include (print .Template.BasePath "/secret.yaml") .) | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ include "lakedoctor.serviceAccount" . | quote }}
      # It never calls Kubernetes. Workload identity mounts a token of its own.
      automountServiceAccountToken: false
      # Kubernetes would set variables such as LAKEDOCTOR_PORT, which the service takes for settings.
      enableServiceLinks: false
      securityContext: {{- mergeOverwrite (dict "seccompProfile" (dict "type" "RuntimeDefault")) (.Values.podSecurityContext | default dict) (dict "runAsNonRoot" true) | toYaml | nindent 8 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: lakedoctor
          image: {{ printf "%s:%s" (required "Set image.repository." .Values.image.repository) (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --host=0.0.0.0
            - --port=8080
            - --data-dir=/var/lib/lakedoctor
            - --config=/etc/lakedoctor/settings.yaml
            - --set=lakedoctor.spool-dir=/var/spool/lakedoctor
            # These outrank every variable and file, so that no value can turn login off or remove its filter.
            - --set=lakedoctor.require-login=true
            - --set=spring.autoconfigure.exclude=
            - --set=spring.security.filter.dispatcher-types=request,async,error,forward,include
          env:
            - name: LAKEDOCTOR_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {{- include "lakedoctor.secretRef" (list . .Values.adminToken "adminToken" "admin-token") | nindent 18 }}
            {{- if .Values.serviceMonitor.enabled }}
            - name: LAKEDOCTOR_READ_TOKEN
              valueFrom:
                secretKeyRef: {{- include "lakedoctor.secretRef" (list . .Values.serviceMonitor.token "serviceMonitor.token" "read-token") | nindent 18 }}
            {{- end }}
            - name: SPRING_DATASOURCE_URL
              value: {{ required "Set database.url." .Values.database.url | quote }}
            - name: SPRING_DATASOURCE_USERNAME
              value: {{ .Values.database.username | quote }}
            {{- if or .Values.database.password.value .Values.database.password.secretName }}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom:
                secretKeyRef: {{- include "lakedoctor.secretRef" (list . .Values.database.password "database.password" "database-password") | nindent 18 }}
            {{- end }}
            {{- with .Values.storageRoots }}
            - name: LAKEDOCTOR_STORAGE_ROOTS
              value: {{ join "," . | quote }}
            {{- end }}
            {{- if .Values.hadoop }}
            - name: HADOOP_CONF_DIR
              value: /etc/lakedoctor
            {{- end }}
            {{- if .Values.ingress.enabled }}
            - name: SERVER_FORWARD_HEADERS_STRATEGY
              value: native
            {{- end }}
            - name: JAVA_OPTS
              value: {{ .Values.javaOpts | quote }}
            {{- with .Values.extraEnv }}{{ toYaml . | nindent 12 }}{{ end }}
          {{- with .Values.extraEnvFrom }}
          envFrom: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - name: http
              containerPort: 8080
          # An hour, since the first start after an upgrade may read the whole database.
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 720
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 15
            timeoutSeconds: 10
            failureThreshold: 4
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          resources: {{- toYaml (.Values.resources | default dict) | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: settings, mountPath: /etc/lakedoctor, readOnly: true }
            - { name: spool, mountPath: /var/spool/lakedoctor }
            - { name: data, mountPath: /var/lib/lakedoctor }
            - { name: tmp, mountPath: /tmp }
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: settings
          configMap:
            name: {{ include "lakedoctor.name" . }}
        - name: spool
          persistentVolumeClaim:
            claimName: {{ .Values.spool.existingClaim | default (printf "%s-spool" (include "lakedoctor.name" .)) | quote }}
        - name: data
          emptyDir: {}
        - name: tmp
          emptyDir: {}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "lakedoctor.selector" . | nindent 14 }}
      {{- range $name := list "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $name }}
      {{ $name }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
