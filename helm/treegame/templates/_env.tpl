{{- define "treegame.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: {name: {{ index . 1 | quote }}, key: {{ index . 2 | quote }} }
{{- end }}

{{/* Takes kafka.sasl or schemaRegistry, and the names of the variables for the user and for the password. */}}
{{- define "treegame.credentials" -}}
{{- $sasl := first . -}}
{{- $secret := required "kafka.sasl.mechanism needs kafka.sasl.existingSecret" $sasl.existingSecret -}}
{{- if $sasl.username -}}
- name: {{ index . 1 }}
  value: {{ quote $sasl.username }}
{{- else -}}
{{ include "treegame.fromSecret" (list (index . 1) $secret $sasl.usernameKey) }}
{{- end }}
{{ include "treegame.fromSecret" (list (index . 2) $secret $sasl.passwordKey) }}
{{- end }}

{{/* The variables of the SASL login. Takes kafka.sasl. */}}
{{- define "treegame.login" -}}
{{- $jaas := "TREEGAME_KAFKA_SASL_JAAS_CONFIG" -}}
{{- if .jaasKey }}
{{ include "treegame.fromSecret" (list $jaas (required "kafka.sasl.jaasKey needs kafka.sasl.existingSecret" .existingSecret) .jaasKey) }}
{{- else if eq .mechanism "AWS_MSK_IAM" }}
{{- if .existingSecret }}{{ fail "AWS_MSK_IAM reads no kafka.sasl.existingSecret; use serviceAccount or envFrom" }}{{ end }}
- name: {{ $jaas }}
  value: software.amazon.msk.auth.iam.IAMLoginModule required;
{{- else if eq .mechanism "OAUTHBEARER" }}
{{- if or (.oauth).tokenEndpointUrl .existingSecret }}
{{- $client := "TREEGAME_KAFKA_SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT" }}
{{ include "treegame.credentials" (list . (print $client "_ID") (print $client "_SECRET")) }}
{{- end }}
- name: {{ $jaas }}
  value: >-
    org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required
    {{- range $name, $value := (.oauth).extensions }} extension_{{ $name }}={{ quote $value }}{{ end }};
{{- else }}
{{ include "treegame.credentials" (list . "SASL_USERNAME" "SASL_PASSWORD") }}
- name: {{ $jaas }}
  value: >-
    org.apache.kafka.common.security.{{ eq .mechanism "PLAIN" | ternary "plain.Plain" "scram.Scram" }}LoginModule
    required username="$(SASL_USERNAME)" password="$(SASL_PASSWORD)";
{{- end }}
{{- end }}

{{- define "treegame.env" -}}
- name: INSTANCE_NAMESPACE
  valueFrom:
    fieldRef: {fieldPath: metadata.namespace}
- name: INSTANCE_POD
  valueFrom:
    fieldRef: {fieldPath: metadata.name}
{{- with .Values.kafka.tls }}
{{- if .caSecret }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SSL_TRUSTSTORE_CERTIFICATES" .caSecret .caKey) }}
{{- end }}
{{- if .clientSecret }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SSL_KEYSTORE_CERTIFICATE_CHAIN" .clientSecret (.certKey | default "tls.crt")) }}
{{ include "treegame.fromSecret" (list "TREEGAME_KAFKA_SSL_KEYSTORE_KEY" .clientSecret (.privateKeyKey | default "tls.key")) }}
{{- end }}
{{- end }}
{{- if .Values.kafka.sasl.mechanism }}
{{- include "treegame.login" .Values.kafka.sasl }}
{{- end }}
{{- include "treegame.registry.login" (.Values.schemaRegistry | default dict) }}
{{- /* The user's own id takes the place of ours, because server-side apply refuses a name twice. */}}
{{- $names := list }}
{{- range .Values.extraEnv }}{{ $names = append $names .name }}{{ end }}
{{- if not (has "TREEGAME_INSTANCE_ID" $names) }}
# Releases in two namespaces can have the same group and the same pod names.
- name: TREEGAME_INSTANCE_ID
  value: $(INSTANCE_NAMESPACE).$(INSTANCE_POD)
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
