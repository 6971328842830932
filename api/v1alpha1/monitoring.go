package v1alpha1

// Monitoring says which objects to make for Prometheus and Grafana, and where traces go. An object whose
// CRD is missing is made once the CRD appears; until then the condition Monitored names it.
type Monitoring struct {
	// PodMonitor has the Prometheus operator scrape the API, the gateway and the workers.
	// +optional
	PodMonitor bool `json:"podMonitor,omitempty"`

	// Rules makes a PrometheusRule with the site's alerts. Most of them read the metrics
	// of the Microblog operator, so Prometheus must scrape that too.
	// +optional
	Rules bool `json:"rules,omitempty"`

	// Dashboard puts the Grafana dashboard into a ConfigMap labelled grafana_dashboard=1,
	// for Grafana's sidecar to load. It shows every site, so one site's copy is enough.
	// +optional
	Dashboard bool `json:"dashboard,omitempty"`

	// Labels are added to these objects, for the selectors of Prometheus and Grafana:
	// for example, release: kube-prometheus-stack. They cannot replace the operator's own.
	// +optional
	// +kubebuilder:validation:MaxProperties=16
	// +kubebuilder:validation:XValidation:rule="self.all(key, key.matches('^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[a-zA-Z0-9]([-a-zA-Z0-9_.]{0,61}[a-zA-Z0-9])?$'))",message="every key must be a label's name, such as release or example.com/team"
	Labels map[string]MonitoringLabel `json:"labels,omitempty"`

	// Traces sends OpenTelemetry traces of requests, socket events and the jobs that they cause.
	// +optional
	Traces *Traces `json:"traces,omitempty"`
}

// Traces is a collector that takes OTLP over HTTP.
type Traces struct {
	// URL is the collector, such as http://collector.monitoring:4318. Without a path, /v1/traces is added.
	// +kubebuilder:validation:MaxLength=300
	// +kubebuilder:validation:XValidation:rule="isURL(self) && self.matches('^https?://[^/?#@$ ]+(/[^?#$ ]*)?$')",message="must be http:// or https://, a host and at most a path; a key goes in headersSecret"
	URL string `json:"url"`

	// Percent is how many of every hundred requests are traced.
	// +optional
	// +kubebuilder:default=100
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	Percent int32 `json:"percent,omitempty"`

	// HeadersSecret holds headers for the collector, as in api-key=KEY,team=social, with percent-encoded values.
	// +optional
	HeadersSecret *SecretKey `json:"headersSecret,omitempty"`
}

// MonitoringLabel is the value of a label.
//
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^([a-zA-Z0-9]([-a-zA-Z0-9_.]*[a-zA-Z0-9])?)?$`
type MonitoringLabel string
