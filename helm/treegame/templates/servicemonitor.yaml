{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labelsWith" (list . .Values.serviceMonitor.labels) | nindent 4 }}
spec:
  # This sets the label job="treegame", which the dashboard and the alerts look for, or
  # job="treegame-serve".
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/instance: {{ .Release.Name | quote }}
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [treegame, treegame-serve]}
  endpoints:
    - port: http
      interval: {{ .Values.serviceMonitor.interval }}
{{- end }}
