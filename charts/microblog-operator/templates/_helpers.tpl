{{- define "operator.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "operator.labels" -}}
{{ include "operator.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- /* Takes a list of the root and an image reference, and applies imageRegistry. */}}
{{- define "operator.image" -}}
{{- $image := index . 1 }}
{{- with (first .).Values.imageRegistry }}
{{- $path := regexReplaceAll "^(localhost|[^/]*[.:][^/]*)/" $image "" }}
{{- if and (eq $path $image) (not (contains "/" $path)) }}{{ $path = print "library/" $path }}{{ end }}
{{- trimSuffix "/" . }}/{{ $path }}
{{- else }}
{{- $image }}
{{- end }}
{{- end }}

{{- /* Takes root, kind, name, rules and, for a Role, namespace. Gives the role and its binding to the operator. */}}
{{- define "operator.grant" }}
{{- range $kind := list .kind (print .kind "Binding") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $.name }}
  {{- with $.namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "operator.labels" $.root | nindent 4 }}
{{- if eq $kind $.kind }}
rules: {{- toYaml $.rules | nindent 2 }}
{{- else }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $.kind }}
  name: {{ $.name }}
subjects:
  - kind: ServiceAccount
    name: {{ $.root.Release.Name }}
    namespace: {{ $.root.Release.Namespace }}
{{- end }}
{{- end }}
{{- end }}
