package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Microblog is one site: its API, WebSocket gateway, workers and stores.
// An empty spec gives a working site behind a Service of the same name.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=mb
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations="helm.sh/resource-policy=keep"
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Status,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=API,type=integer,JSONPath=`.status.api.readyReplicas`
// +kubebuilder:printcolumn:name=Gateways,type=integer,JSONPath=`.status.gateway.readyReplicas`
// +kubebuilder:printcolumn:name=Workers,type=integer,JSONPath=`.status.worker.readyReplicas`
// +kubebuilder:printcolumn:name=Queue,type=integer,JSONPath=`.status.queueDepth`
// +kubebuilder:printcolumn:name=Scaling,type=string,JSONPath=`.status.autoscaling.mode`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Image,type=string,priority=1,JSONPath=`.status.image`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="self.metadata.name.size() <= 40",message="metadata.name must be at most 40 characters, to leave room for the names made from it"
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",message="metadata.name also names a Service: it must start with a letter and hold only lower-case letters, digits and '-'"
type Microblog struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	// +kubebuilder:default={}
	Spec MicroblogSpec `json:"spec,omitzero"`
	// +optional
	Status MicroblogStatus `json:"status,omitzero"`
}

// MicroblogList is the answer to a list request.
//
// +kubebuilder:object:root=true
type MicroblogList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Microblog `json:"items"`
}

// MicroblogSpec describes a site. Every field is optional.
type MicroblogSpec struct {
	// Image holds the api, gateway, worker and microblog programs. A new image
	// migrates the database first and rolls out only if that succeeds.
	// Defaults to the image that the operator was installed with.
	// +optional
	Image Image `json:"image,omitempty"`

	// ImagePullSecrets are given to every pod of the site.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// PublicURL is the address at which people reach the site, such as
	// https://social.example.com. A port-forward works without it.
	// +optional
	// +kubebuilder:validation:MaxLength=300
	// +kubebuilder:validation:XValidation:rule="isURL(self) && self.matches('^https?://[^/?#@$ ]+/?$')",message="must be http:// or https:// and a host, with no path, such as https://social.example.com"
	PublicURL string `json:"publicURL,omitempty"`

	// API serves REST and passes WebSockets on to the gateway.
	// +optional
	// +kubebuilder:default={}
	API ServerSpec `json:"api,omitzero"`

	// Gateway holds the WebSockets.
	// +optional
	// +kubebuilder:default={}
	Gateway ServerSpec `json:"gateway,omitzero"`

	// Worker runs fan-out and the other background jobs.
	// +optional
	// +kubebuilder:default={}
	Worker WorkerSpec `json:"worker,omitzero"`

	// Settings change how the site behaves. A change rolls the pods.
	// +optional
	// +kubebuilder:default={}
	Settings Settings `json:"settings,omitzero"`

	// Postgres holds all of the site's data.
	// +optional
	// +kubebuilder:default={}
	Postgres PostgresSpec `json:"postgres,omitzero"`

	// PgBouncer shares a fixed number of PostgreSQL connections among all pods.
	// +optional
	PgBouncer StoreSpec `json:"pgbouncer,omitzero"`

	// Redis holds timelines, presence and queues. All can be rebuilt, so it has no volume.
	// +optional
	Redis StoreSpec `json:"redis,omitzero"`

	// Media is the store of images and videos, and the limits on them.
	// +optional
	// +kubebuilder:default={}
	Media MediaSpec `json:"media,omitzero"`
}

// Image is a full reference to a container image.
//
// +kubebuilder:validation:MaxLength=512
// +kubebuilder:validation:XValidation:rule="self.matches('^([a-zA-Z0-9][-a-zA-Z0-9._/:@]*)?$') && !self.contains('://')",message="must be an image reference such as registry.example.com/name:tag"
type Image string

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
