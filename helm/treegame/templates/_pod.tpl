{{/* The pod template of every component. Takes the root context as .root, and .component. */}}
{{- define "treegame.pod" -}}
{{- $values := .root.Values -}}
{{- $streaming := eq .component "stream" -}}
{{- $serving := eq .component "serve" -}}
{{- $registryClient := and (not $serving) ($values.schemaRegistry).clientSecret -}}
metadata:
  labels:
    {{- $own := merge (dict "app.kubernetes.io/component" .component) ($values.podLabels | default dict) }}
    {{- include "treegame.labelsWith" (list .root $own) | nindent 4 }}
  annotations:
    # The checksum changes with the settings, which makes Kubernetes replace the pods.
    checksum/settings: {{ include "treegame.baseSettings" .root | sha256sum | quote }}
    {{- with $values.podAnnotations }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  restartPolicy: {{ or $streaming $serving | ternary "Always" "OnFailure" }}
  {{- with include "treegame.serviceAccount" .root }}
  serviceAccountName: {{ quote . }}
  {{- end }}
  automountServiceAccountToken: false
  {{- with $values.priorityClassName }}
  priorityClassName: {{ quote . }}
  {{- end }}
  # With service links, a Service named treegame would set variables such as TREEGAME_PORT, which
  # the job would take for settings.
  enableServiceLinks: false
  # The job commits and leaves the group within 20 s.
  terminationGracePeriodSeconds: 30
  {{- $restricted := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
  securityContext:
    {{- mergeOverwrite $restricted ($values.podSecurityContext | default dict) | toYaml | nindent 4 }}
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
    {{- $selector := dict "labelSelector" (dict "matchLabels" (include "treegame.selector" .root | fromYaml)) }}
    {{- $overNodes := dict "topologyKey" "kubernetes.io/hostname" "maxSkew" 1 "whenUnsatisfiable" "ScheduleAnyway" }}
    {{- range $values.topologySpreadConstraints | default (list $overNodes) }}
    - {{ hasKey . "labelSelector" | ternary . (merge dict . $selector) | toJson }}
    {{- end }}
  {{- end }}
  {{- with $values.initContainers }}
  initContainers:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    - name: treegame
      image: {{ include "treegame.image" .root | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      {{- if $serving }}
      # It shares the job's query settings, but gets none of its credentials.
      args: [serve, --config=/etc/treegame/stream.properties]
      {{- else }}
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
      {{- with $values.envFrom }}
      envFrom:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      ports:
        - {name: http, containerPort: {{ $serving | ternary 8080 9464 }}}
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
      {{- $locked := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) }}
      securityContext:
        {{- mergeOverwrite $locked ($values.securityContext | default dict) | toYaml | nindent 8 }}
      volumeMounts:
        - {name: settings, mountPath: /etc/treegame, readOnly: true}
        # The compression libraries unpack native code into /tmp.
        - {name: tmp, mountPath: /tmp}
        {{- if ($values.schemaRegistry).caSecret }}
        - {name: schema-registry-ca, mountPath: /etc/schema-registry, readOnly: true}
        {{- end }}
        {{- if $registryClient }}
        - {name: schema-registry-client, mountPath: /etc/schema-registry-client, readOnly: true}
        {{- end }}
        {{- with $values.extraVolumeMounts }}{{ toYaml . | nindent 8 }}{{ end }}
  volumes:
    - name: settings
      configMap: {name: {{ include "treegame.name" .root | quote }} }
    - name: tmp
      emptyDir: {sizeLimit: 256Mi}
    {{- with ($values.schemaRegistry).caSecret }}
    - name: schema-registry-ca
      secret:
        secretName: {{ quote . }}
        items: [{key: {{ $values.schemaRegistry.caKey | default "ca.crt" | quote }}, path: ca.crt}]
    {{- end }}
    {{- with $registryClient }}
    - name: schema-registry-client
      secret:
        secretName: {{ quote . }}
        items:
          - {key: {{ $values.schemaRegistry.certKey | default "tls.crt" | quote }}, path: tls.crt}
          - {key: {{ $values.schemaRegistry.privateKeyKey | default "tls.key" | quote }}, path: tls.key}
    {{- end }}
    {{- with $values.extraVolumes }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}
