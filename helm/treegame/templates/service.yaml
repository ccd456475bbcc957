apiVersion: v1
kind: Service
metadata:
  name: {{ include "treegame.name" . }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "treegame.selector" . | nindent 4 }}
  # Keep unready pods reachable, because their status page says why they are not ready.
  publishNotReadyAddresses: true
  ports:
    - {name: http, port: 9464, targetPort: http}
