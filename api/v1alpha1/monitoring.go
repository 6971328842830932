package v1alpha1

// Monitoring says which objects to make for Prometheus and Grafana. One whose CRD is
// missing is made once the CRD appears; until then the condition Monitored names it.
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
}

// MonitoringLabel is the value of a label.
//
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^([a-zA-Z0-9]([-a-zA-Z0-9_.]*[a-zA-Z0-9])?)?$`
type MonitoringLabel string
