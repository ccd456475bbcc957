{{- if .Values.backfill.enabled }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "treegame.name" . }}-backfill-{{ .Release.Revision }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  template:
    {{- include "treegame.pod" (dict "root" . "component" "backfill") | nindent 4 }}
{{- end }}
