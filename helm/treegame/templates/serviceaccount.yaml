{{- if (.Values.serviceAccount).create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "treegame.serviceAccount" . | quote }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
  annotations: {{ .Values.serviceAccount.annotations | default dict | toJson }}
automountServiceAccountToken: false
{{- end }}
