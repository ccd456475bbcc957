apiVersion: v1
kind: Service
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "treegame.selector" . | nindent 4 }}
  # The status page matters most when a pod is not ready.
  publishNotReadyAddresses: true
  ports:
    - {name: http, port: 9464, targetPort: http}
