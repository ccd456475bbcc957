{{- if (.Values.serve).enabled }}
{{- $name := printf "%s-serve" (include "treegame.name" .) }}
{{- $selector := include "treegame.release" . | fromYaml | merge (dict "app.kubernetes.io/component" "serve") }}
{{- /* The Service has a name label of its own, so that the job's dashboard and alerts leave it out. */}}
{{- $serviceName := dict "app.kubernetes.io/name" "treegame-serve" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels:
    {{- include "treegame.labels" . | nindent 4 }}
spec:
  replicas: {{ hasKey .Values.serve "replicas" | ternary .Values.serve.replicas 1 }}
  selector:
    matchLabels: {{ toJson $selector }}
  template:
    {{- include "treegame.pod" (dict "root" . "component" "serve") | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels:
    {{- include "treegame.labelsWith" (list . $serviceName) | nindent 4 }}
spec:
  selector: {{ toJson $selector }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
