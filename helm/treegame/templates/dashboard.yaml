{{- if .Values.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "treegame.name" . }}-dashboard
  labels:
    {{- include "treegame.labelsWith" (list . .Values.dashboard.labels) | nindent 4 }}
data:
  treegame.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
