{{- define "treegame.name" -}}
{{- $name := contains "treegame" .Release.Name | ternary .Release.Name (printf "%s-treegame" .Release.Name) -}}
{{- $name | trunc 48 | trimSuffix "-" -}}
{{- end }}

{{- define "treegame.release" -}}
app.kubernetes.io/name: treegame
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The stream pods, and not the backfill's. */}}
{{- define "treegame.selector" -}}
{{ include "treegame.release" . }}
app.kubernetes.io/component: stream
{{- end }}

{{- define "treegame.labels" -}}
{{ include "treegame.release" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The settings that have values of their own, as JSON. */}}
{{- define "treegame.baseSettings" -}}
{{- $kafka := .Values.kafka -}}
{{- $settings := dict
  "kafka.bootstrap.servers" (required "set kafka.bootstrapServers to HOST:PORT" $kafka.bootstrapServers)
  "input.topic" .Values.topics.input
  "output.topic" .Values.topics.output
  "dlq.topic" .Values.topics.dlq
  "group" .Values.group
  "workers" .Values.workers -}}
{{- $transport := $kafka.tls.enabled | ternary "SSL" "PLAINTEXT" -}}
{{- if and (not $kafka.tls.enabled) (or $kafka.tls.caSecret $kafka.tls.clientSecret) -}}
  {{- fail "a Secret under kafka.tls is set, but kafka.tls.enabled is not" -}}
{{- end -}}
{{- if $kafka.sasl.mechanism -}}
  {{- $transport = printf "SASL_%s" $transport -}}
  {{- $_ := set $settings "kafka.sasl.mechanism" $kafka.sasl.mechanism -}}
{{- else if $kafka.sasl.existingSecret -}}
  {{- fail "kafka.sasl.existingSecret is set, but kafka.sasl.mechanism is not" -}}
{{- end -}}
{{- $_ := set $settings "kafka.security.protocol" $transport -}}
{{- if $kafka.tls.caSecret }}{{ $_ := set $settings "kafka.ssl.truststore.type" "PEM" }}{{ end -}}
{{- if $kafka.tls.clientSecret }}{{ $_ := set $settings "kafka.ssl.keystore.type" "PEM" }}{{ end -}}
{{- mergeOverwrite $settings .Values.settings | toJson -}}
{{- end }}

{{/* A map as Java properties. Helm would write a large whole number as 1e+06. */}}
{{- define "treegame.properties" -}}
{{- range $key, $value := . }}
{{- if regexMatch "password|secret$|jaas|keystore\\.key$" $key }}
  {{- fail (printf "%s would be in a ConfigMap; take it from a Secret with extraEnv" $key) }}
{{- end }}
{{ $key }}={{ kindIs "string" $value | ternary (toString $value) (toJson $value) | replace "\\" "\\\\" | replace "\n" "\\n" }}
{{- end }}
{{- end }}
