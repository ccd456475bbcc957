{{/* Fails on values that are incomplete or contradict each other. Takes schemaRegistry. */}}
{{- define "treegame.registry.check" -}}
{{- $endpoint := (.oauth).tokenEndpointUrl | default "" -}}
{{- $url := .url | default "" -}}
{{- if and (not $url) (or .existingSecret .tokenSecret .caSecret .clientSecret $endpoint) -}}
  {{- fail "a Secret or a login under schemaRegistry is set, but schemaRegistry.url is not" -}}
{{- end -}}
{{- range $name, $value := dict "url" $url "oauth.tokenEndpointUrl" $endpoint -}}
  {{- if regexMatch "^https?://[^/]*@" $value -}}
    {{- fail (printf "the login in schemaRegistry.%s would be in a ConfigMap; use schemaRegistry.existingSecret" $name) -}}
  {{- end -}}
{{- end -}}
{{- if and .username (not .existingSecret) -}}
  {{- fail "schemaRegistry.username needs schemaRegistry.existingSecret" -}}
{{- else if and .tokenSecret (or .existingSecret $endpoint) -}}
  {{- fail "schemaRegistry.tokenSecret excludes schemaRegistry.existingSecret and schemaRegistry.oauth" -}}
{{- else if and (hasPrefix "http" $endpoint) (not .existingSecret) -}}
  {{- fail "schemaRegistry.oauth needs the client's id and secret in schemaRegistry.existingSecret" -}}
{{- else if and (hasPrefix "file:" $endpoint) .existingSecret -}}
  {{- fail "a file in schemaRegistry.oauth.tokenEndpointUrl excludes schemaRegistry.existingSecret" -}}
{{- else if and (.oauth).scope (not (hasPrefix "http" $endpoint)) -}}
  {{- fail "schemaRegistry.oauth.scope needs an http or https URL in schemaRegistry.oauth.tokenEndpointUrl" -}}
{{- else if and (or .logicalCluster .identityPoolId) (not (or .tokenSecret $endpoint)) -}}
  {{- fail "schemaRegistry.logicalCluster and identityPoolId need schemaRegistry.tokenSecret or schemaRegistry.oauth" -}}
{{- else if and .clientSecret (not (hasPrefix "https" $url)) -}}
  {{- fail "schemaRegistry.clientSecret needs an https URL in schemaRegistry.url" -}}
{{- end -}}
{{- end }}

{{/* The registry's settings that are no secrets, as JSON. Takes schemaRegistry. */}}
{{- define "treegame.registry.settings" -}}
{{- include "treegame.registry.check" . -}}
{{- $all := dict
  "url" .url
  "bearer.auth.issuer.endpoint.url" (.oauth).tokenEndpointUrl
  "bearer.auth.scope" (.oauth).scope
  "bearer.auth.logical.cluster" .logicalCluster
  "bearer.auth.identity.pool.id" .identityPoolId
  "ssl.ca.location" (and .caSecret "/etc/schema-registry/ca.crt")
  "ssl.certificate.location" (and .clientSecret "/etc/schema-registry-client/tls.crt")
  "ssl.key.location" (and .clientSecret "/etc/schema-registry-client/tls.key") -}}
{{- $settings := dict -}}
{{- range $key, $value := $all -}}
  {{- if $value }}{{ $_ := set $settings (print "schema.registry." $key) $value }}{{ end -}}
{{- end -}}
{{- toJson $settings -}}
{{- end }}

{{/* The variables of the registry's login. Takes schemaRegistry. */}}
{{- define "treegame.registry.login" -}}
{{- $registry := merge dict . (dict "usernameKey" "username" "passwordKey" "password" "tokenKey" "token") -}}
{{- $bearer := "TREEGAME_SCHEMA_REGISTRY_BEARER_AUTH" -}}
{{- if .tokenSecret }}
{{ include "treegame.fromSecret" (list (print $bearer "_TOKEN") .tokenSecret $registry.tokenKey) }}
{{- else if and .existingSecret (.oauth).tokenEndpointUrl }}
{{ include "treegame.credentials" (list $registry (print $bearer "_CLIENT_ID") (print $bearer "_CLIENT_SECRET")) }}
{{- else if .existingSecret }}
{{ include "treegame.credentials" (list $registry "REGISTRY_USERNAME" "REGISTRY_PASSWORD") }}
- name: TREEGAME_SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO
  value: $(REGISTRY_USERNAME):$(REGISTRY_PASSWORD)
{{- end }}
{{- end }}
