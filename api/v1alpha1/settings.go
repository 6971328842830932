package v1alpha1

// Settings are passed to the API, the gateway and the workers.
type Settings struct {
	// CelebrityThreshold is the number of followers above which an account's
	// posts are merged into timelines when they are read, not when written.
	// +optional
	// +kubebuilder:default=10000
	// +kubebuilder:validation:Minimum=1
	CelebrityThreshold int32 `json:"celebrityThreshold,omitempty"`

	// TimelineLength is how many posts of each home timeline Redis keeps.
	// Older pages come from PostgreSQL.
	// +optional
	// +kubebuilder:default=800
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000
	TimelineLength int32 `json:"timelineLength,omitempty"`

	// RateLimits overrides limits by name, as in "post=300/3h,login=10/10m",
	// or is "off" (in quotes: YAML reads a bare off as false).
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.matches('^ *(off|((channel|dm|follow|like|login|mail|post|profile|register|report|search|session|upload) *= *[1-9][0-9]{0,8} */ *[1-9][0-9]{0,4}([.][0-9]+)?[smh]([0-9]{1,2}[sm]){0,2} *(, *|$))*) *$')",message="must be \"off\" or a list such as post=300/3h,login=10/10m, of the limits channel, dm, follow, like, login, mail, post, profile, register, report, search, session and upload"
	RateLimits string `json:"rateLimits,omitempty"`

	// TrustedProxies are the networks, such as 10.0.0.0/8, whose X-Forwarded-For
	// header is believed. Without them, everyone behind a proxy shares one rate limit.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Format=cidr
	TrustedProxies []string `json:"trustedProxies,omitempty"`

	// LogLevel is the least severe level that is logged.
	// +optional
	// +kubebuilder:default=info
	// +kubebuilder:validation:Enum=debug;info;warn;error
	LogLevel string `json:"logLevel,omitempty"`
}
