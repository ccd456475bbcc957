{{- if .Values.keda.enabled }}
{{- $settings := include "treegame.baseSettings" . | fromJson }}
{{- $tls := .Values.kafka.tls }}
{{- $sasl := .Values.kafka.sasl }}
{{- $hasSecrets := or $sasl.mechanism $tls.caSecret $tls.clientSecret }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ include "treegame.name" . }}
  minReplicaCount: {{ .Values.keda.minReplicas }}
  maxReplicaCount: {{ .Values.keda.maxReplicas }}
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: {{ get $settings "kafka.bootstrap.servers" | quote }}
        consumerGroup: {{ get $settings "group" | quote }}
        topic: {{ get $settings "input.topic" | quote }}
        lagThreshold: {{ .Values.keda.lagThreshold | int64 | quote }}
        offsetResetPolicy: earliest
        tls: {{ $tls.enabled | ternary "enable" "disable" }}
        {{- with $sasl.mechanism }}
        sasl: {{ get (dict "PLAIN" "plaintext" "SCRAM-SHA-256" "scram_sha256" "SCRAM-SHA-512" "scram_sha512") . }}
        {{- end }}
      {{- if $hasSecrets }}
      authenticationRef:
        name: {{ include "treegame.name" . }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  secretTargetRef:
    {{- if $sasl.mechanism }}
    - {parameter: username, name: {{ $sasl.existingSecret | quote }}, key: {{ $sasl.usernameKey | quote }} }
    - {parameter: password, name: {{ $sasl.existingSecret | quote }}, key: {{ $sasl.passwordKey | quote }} }
    {{- end }}
    {{- with $tls.caSecret }}
    - {parameter: ca, name: {{ . | quote }}, key: {{ $tls.caKey | quote }} }
    {{- end }}
    {{- with $tls.clientSecret }}
    - {parameter: cert, name: {{ . | quote }}, key: tls.crt}
    - {parameter: key, name: {{ . | quote }}, key: tls.key}
    {{- end }}
      {{- end }}
{{- end }}
