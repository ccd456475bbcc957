{{- define "treegame.keda.refuse" -}}
{{- fail (printf "KEDA cannot connect as the pods do: %s, or set keda.authenticationRef" .) -}}
{{- end }}

{{/* Fails if the pods have TLS or SASL settings that the chart cannot pass on to KEDA. */}}
{{- define "treegame.keda.check" -}}
{{- $sasl := .Values.kafka.sasl -}}
{{- $login := "^kafka[._]((consumer|producer|admin)[._])?(sasl[._](mechanism|jaas|oauthbearer[._](token|scope|client)|(login|client)[._]callback)|ssl[._](key|trust))" -}}
{{- range $key, $value := .Values.settings -}}
  {{- $changesSasl := and (eq $key "kafka.security.protocol") (ne (contains "SASL" (upper (toString $value))) (not (empty $sasl.mechanism))) -}}
  {{- if or $changesSasl (regexMatch $login $key) -}}
    {{- include "treegame.keda.refuse" (printf "it cannot use %s from settings. Use kafka.tls and kafka.sasl" $key) -}}
  {{- end -}}
{{- end -}}
{{- range .Values.extraEnv -}}
  {{- if or (eq .name "TREEGAME_KAFKA_SECURITY_PROTOCOL") (regexMatch $login (trimPrefix "TREEGAME_" .name | lower)) -}}
    {{- include "treegame.keda.refuse" (printf "it cannot use %s from extraEnv. Use kafka.tls and kafka.sasl" .name) -}}
  {{- end -}}
{{- end -}}
{{- if and $sasl.mechanism $sasl.jaasKey -}}
  {{- if or (eq $sasl.mechanism "AWS_MSK_IAM") (and (eq $sasl.mechanism "OAUTHBEARER") (not ($sasl.oauth).tokenEndpointUrl)) -}}
    {{- include "treegame.keda.refuse" "it cannot read a JAAS line. Remove kafka.sasl.jaasKey" -}}
  {{- end -}}
  {{- /* KEDA takes the user and the password from keys of their own. Only a Secret that Helm can see
         shows that they are missing: "helm template" sees none, and it may be created later. */ -}}
  {{- with (lookup "v1" "Secret" .Release.Namespace $sasl.existingSecret).data -}}
    {{- if not (and (or $sasl.username (hasKey . $sasl.usernameKey)) (hasKey . $sasl.passwordKey)) -}}
      {{- include "treegame.keda.refuse" "it cannot read the line in kafka.sasl.jaasKey. Add kafka.sasl.usernameKey and kafka.sasl.passwordKey to the Secret" -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- if eq $sasl.mechanism "AWS_MSK_IAM" -}}
  {{- $account := .Values.serviceAccount | default dict -}}
  {{- $hasRole := empty $account.create | ternary $account.name (get ($account.annotations | default dict) "eks.amazonaws.com/role-arn") -}}
  {{- if not $hasRole -}}
    {{- include "treegame.keda.refuse" "it takes their IAM role from eks.amazonaws.com/role-arn. Add that to serviceAccount.annotations" -}}
  {{- end -}}
{{- end -}}
{{- end }}

{{/* KEDA's authentication parameters that are no secrets, as YAML. Takes kafka.sasl. */}}
{{- define "treegame.keda.parameters" -}}
{{- if and .existingSecret .username }}
username: {{ quote .username }}
{{- end }}
{{- with (.oauth).tokenEndpointUrl }}
oauthTokenEndpointUri: {{ quote . }}
{{- end }}
{{- with (.oauth).scope }}
scopes: {{ splitList " " . | compact | join "," | quote }}
{{- end }}
{{- with (.oauth).extensions }}
{{- $pairs := list }}
{{- range $name, $value := . }}{{ $pairs = append $pairs (print $name "=" $value) }}{{ end }}
oauthExtensions: {{ join "," $pairs | quote }}
{{- end }}
{{- end }}

{{/* The TriggerAuthentication's spec, or nothing if KEDA needs none. */}}
{{- define "treegame.keda.authentication" -}}
{{- $tls := .Values.kafka.tls -}}
{{- $sasl := .Values.kafka.sasl -}}
{{- if eq $sasl.mechanism "AWS_MSK_IAM" }}
podIdentity: {provider: aws, identityOwner: workload}
{{- end }}
{{- with include "treegame.keda.parameters" $sasl | fromYaml }}
configMapTargetRef:
  {{- range $parameter, $_ := . }}
  - {parameter: {{ $parameter }}, name: {{ include "treegame.name" $ }}-keda, key: {{ $parameter }} }
  {{- end }}
{{- end }}
{{- if or $sasl.existingSecret $tls.caSecret $tls.clientSecret }}
secretTargetRef:
  {{- with $sasl.existingSecret }}
  {{- if not $sasl.username }}
  - {parameter: username, name: {{ quote . }}, key: {{ quote $sasl.usernameKey }} }
  {{- end }}
  - {parameter: password, name: {{ quote . }}, key: {{ quote $sasl.passwordKey }} }
  {{- end }}
  {{- with $tls.caSecret }}
  - {parameter: ca, name: {{ quote . }}, key: {{ quote $tls.caKey }} }
  {{- end }}
  {{- with $tls.clientSecret }}
  - {parameter: cert, name: {{ quote . }}, key: {{ $tls.certKey | default "tls.crt" | quote }} }
  - {parameter: key, name: {{ quote . }}, key: {{ $tls.privateKeyKey | default "tls.key" | quote }} }
  {{- end }}
{{- end }}
{{- end }}
