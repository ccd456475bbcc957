{{/*
"helm upgrade --reuse-values" leaves out the defaults of newer values. That is why the templates
read those as (.Values.a).b, which allows for a missing a.
*/}}

{{/* Leaves room for suffixes. A StatefulSet whose name has over 52 characters gets no pods. */}}
{{- define "treegame.name" -}}
{{- $chart := .Values.nameOverride | default "treegame" -}}
{{- $name := contains $chart .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name $chart) -}}
{{- .Values.fullnameOverride | default $name | trunc 48 | trimSuffix "-" -}}
{{- end }}

{{/* No value changes these: a workload's selector is immutable, and the alerts need the name. */}}
{{- define "treegame.release" -}}
app.kubernetes.io/name: treegame
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Selects the stream pods, but not the backfill Job's pod. */}}
{{- define "treegame.selector" -}}
{{ include "treegame.release" . }}
app.kubernetes.io/component: stream
{{- end }}

{{/* Takes the root context and an object's own labels, which win over all others. */}}
{{- define "treegame.labelsWith" -}}
{{- $root := first . -}}
{{- $labels := dict "app.kubernetes.io/version" $root.Chart.AppVersion "app.kubernetes.io/managed-by" $root.Release.Service -}}
{{- $release := include "treegame.release" $root | fromYaml -}}
{{- mergeOverwrite $labels ($root.Values.commonLabels | default dict) $release (last . | default dict) | toYaml -}}
{{- end }}

{{- define "treegame.labels" -}}
{{ include "treegame.labelsWith" (list . dict) }}
{{- end }}

{{- define "treegame.image" -}}
{{- $image := .Values.image -}}
{{- $name := $image.repository -}}
{{- with (.Values.global).imageRegistry -}}
  {{- /* As for Docker, a first part is a registry if it has a dot or a port, or is localhost. */ -}}
  {{- $name = printf "%s/%s" (trimSuffix "/" .) (regexReplaceAll "^([^/]*[.:][^/]*|localhost)/" $name "") -}}
{{- end -}}
{{- $name }}{{ with $image.digest }}@{{ . }}{{ else }}:{{ $image.tag | default .Chart.AppVersion }}{{ end -}}
{{- end }}

{{/* Empty means the namespace's default account. */}}
{{- define "treegame.serviceAccount" -}}
{{- with .Values.serviceAccount -}}
{{- .name | default (empty .create | ternary "" (include "treegame.name" $)) -}}
{{- end -}}
{{- end }}

{{/* The job's base settings, built from the chart's values, as JSON. */}}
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
{{- $oauth := $kafka.sasl.oauth | default dict -}}
{{- if eq $kafka.sasl.mechanism "OAUTHBEARER" -}}
  {{- $handler := "kafka.sasl.login.callback.handler.class" -}}
  {{- if $oauth.tokenEndpointUrl -}}
    {{- $_ := set $settings $handler "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler" -}}
    {{- $_ := set $settings "kafka.sasl.oauthbearer.token.endpoint.url" $oauth.tokenEndpointUrl -}}
    {{- with $oauth.scope }}{{ $_ := set $settings "kafka.sasl.oauthbearer.scope" . }}{{ end -}}
  {{- else if not (hasKey .Values.settings $handler) -}}
    {{- fail (printf "OAUTHBEARER needs kafka.sasl.oauth.tokenEndpointUrl, or a vendor's %s in settings" $handler) -}}
  {{- end -}}
{{- else if or $oauth.tokenEndpointUrl $oauth.scope $oauth.extensions -}}
  {{- fail "kafka.sasl.oauth is set, but kafka.sasl.mechanism is not OAUTHBEARER" -}}
{{- else if eq $kafka.sasl.mechanism "AWS_MSK_IAM" -}}
  {{- if not $kafka.tls.enabled }}{{ fail "AWS_MSK_IAM needs kafka.tls.enabled" }}{{ end -}}
  {{- $_ := set $settings "kafka.sasl.client.callback.handler.class" "software.amazon.msk.auth.iam.IAMClientCallbackHandler" -}}
{{- end -}}
{{- $_ := set $settings "kafka.security.protocol" $transport -}}
{{- if $kafka.tls.caSecret }}{{ $_ := set $settings "kafka.ssl.truststore.type" "PEM" }}{{ end -}}
{{- if $kafka.tls.clientSecret }}{{ $_ := set $settings "kafka.ssl.keystore.type" "PEM" }}{{ end -}}
{{- $_ := include "treegame.registry.settings" (.Values.schemaRegistry | default dict) | fromJson | merge $settings -}}
{{- mergeOverwrite $settings .Values.settings | toJson -}}
{{- end }}

{{/* Renders a map as Java properties. Whole numbers are converted, or Helm would write 1e+06. */}}
{{- define "treegame.properties" -}}
{{- range $key, $value := . }}
{{- if regexMatch "password|secret$|jaas|keystore\\.key$" $key }}
  {{- fail (printf "%s would be in a ConfigMap; take it from a Secret with extraEnv" $key) }}
{{- end }}
{{- if and (eq $key "otlp.endpoint") (regexMatch "://[^/]*@" (toString $value)) }}
  {{- fail "the login in otlp.endpoint would be in a ConfigMap; take it from a Secret with extraEnv" }}
{{- end }}
{{ $key }}={{ kindIs "string" $value | ternary (toString $value) (toJson $value) | replace "\\" "\\\\" | replace "\n" "\\n" }}
{{- end }}
{{- end }}
