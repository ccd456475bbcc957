apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
{{- $settings := include "treegame.baseSettings" . | fromJson }}
data:
  stream.properties: |
    {{- include "treegame.properties" $settings | trim | nindent 4 }}
  {{- if .Values.backfill.enabled }}
  backfill.properties: |
    {{- include "treegame.properties" (mergeOverwrite $settings .Values.backfill.settings) | trim | nindent 4 }}
  {{- end }}
