apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  {{- if not (or .Values.keda.enabled (.Values.autoscaling).enabled) }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "treegame.selector" . | nindent 6 }}
  template:
    {{- include "treegame.pod" (dict "root" . "component" "stream") | nindent 4 }}
