{{- define "treegame.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: {name: {{ index . 1 | quote }}, key: {{ index . 2 | quote }} }
{{- end }}

{{- define "treegame.env" -}}
- name: TREEGAME_INSTANCE_ID
  valueFrom:
    fieldRef: {fieldPath: metadata.name}
{{- with .Values.kafka.tls }}
{{- if .caSecret }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SSL_TRUSTSTORE_CERTIFICATES" .caSecret .caKey) }}
{{- end }}
{{- if .clientSecret }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SSL_KEYSTORE_CERTIFICATE_CHAIN" .clientSecret "tls.crt") }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SSL_KEYSTORE_KEY" .clientSecret "tls.key") }}
{{- end }}
{{- end }}
{{- with .Values.kafka.sasl }}
{{- if .mechanism }}
{{- $secret := required "kafka.sasl.mechanism needs kafka.sasl.existingSecret" .existingSecret }}
{{- if .jaasKey }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SASL_JAAS_CONFIG" $secret .jaasKey) }}
{{- else }}
{{ include "treegame.fromSecret" (list "SASL_USERNAME" $secret .usernameKey) }}
{{ include "treegame.fromSecret" (list "SASL_PASSWORD" $secret .passwordKey) }}
- name: TREEGAME_KAFKA_SASL_JAAS_CONFIG
  value: >-
    org.apache.kafka.common.security.{{ eq .mechanism "PLAIN" | ternary "plain.Plain" "scram.Scram" }}LoginModule
    required username="$(SASL_USERNAME)" password="$(SASL_PASSWORD)";
{{- end }}
{{- end }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* The pod template of both components. Takes the root context as .root, and .component. */}}
{{- define "treegame.pod" -}}
{{- $values := .root.Values -}}
{{- $streaming := eq .component "stream" -}}
metadata:
  labels:
    {{- include "treegame.labels" .root | nindent 4 }}
    app.kubernetes.io/component: {{ .component }}
    {{- with $values.podLabels }}{{ toYaml . | nindent 4 }}{{ end }}
  annotations:
    # A change of settings changes the pod, which restarts it.
    checksum/settings: {{ include "treegame.baseSettings" .root | sha256sum | quote }}
    {{- with $values.podAnnotations }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  restartPolicy: {{ $streaming | ternary "Always" "OnFailure" }}
  automountServiceAccountToken: false
  # Or a Service named treegame would set TREEGAME_PORT and others.
  enableServiceLinks: false
  # The job commits and leaves the group within 20 s.
  terminationGracePeriodSeconds: 30
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    seccompProfile: {type: RuntimeDefault}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ . | quote }}
    {{- end }}
  {{- end }}
  nodeSelector: {{ toJson $values.nodeSelector }}
  tolerations: {{ toJson $values.tolerations }}
  affinity: {{ toJson $values.affinity }}
  {{- if $streaming }}
  topologySpreadConstraints:
    - topologyKey: kubernetes.io/hostname
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "treegame.selector" .root | nindent 10 }}
  {{- end }}
  containers:
    - name: treegame
      image: "{{ $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}"
      imagePullPolicy: {{ $values.image.pullPolicy }}
      args:
        - stream
        - --config=/etc/treegame/{{ .component }}.properties
        {{- if $values.topics.create }}
        - --create-topics
        {{- end }}
        {{- if not $streaming }}
        - --until-end
        {{- end }}
      env:
        {{- include "treegame.env" .root | nindent 8 }}
      ports:
        - {name: http, containerPort: 9464}
      startupProbe:
        httpGet: {path: /livez, port: http}
        periodSeconds: 2
        failureThreshold: 60
      readinessProbe:
        httpGet: {path: /readyz, port: http}
        periodSeconds: 5
        timeoutSeconds: 3
      livenessProbe:
        httpGet: {path: /livez, port: http}
        periodSeconds: 10
        timeoutSeconds: 5
      resources: {{ toJson $values.resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: settings, mountPath: /etc/treegame, readOnly: true}
        # The compression libraries unpack native code there.
        - {name: tmp, mountPath: /tmp}
  volumes:
    - name: settings
      configMap: {name: {{ include "treegame.name" .root | quote }} }
    - name: tmp
      emptyDir: {sizeLimit: 256Mi}
{{- end }}
