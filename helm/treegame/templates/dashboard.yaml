{{- if .Values.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "treegame.name" . }}-dashboard
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
    {{- with .Values.dashboard.labels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  treegame.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
