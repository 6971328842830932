package autoscale

import (
	"context"
	"fmt"
	"net"
	"slices"

	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/server/dynamiccertificates"
	"k8s.io/metrics/pkg/apis/external_metrics"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/custom-metrics-apiserver/pkg/cmd"
	"sigs.k8s.io/custom-metrics-apiserver/pkg/provider"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/probe"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

// Server serves queue depth and gateway connections as external metrics. It leaves authentication and
// authorization to the cluster's API server.
type Server struct {
	Identity Identity
	Listener net.Listener
	// Kubeconfig is empty inside a cluster.
	Kubeconfig string
	Sites      client.Reader
	// Pods must not be a cache, which holds none.
	Pods  client.Reader
	Probe *probe.Client
}

// NeedLeaderElection is false because the Service leads to every replica.
func (*Server) NeedLeaderElection() bool { return false }

// Start serves until ctx ends.
func (s *Server) Start(ctx context.Context) error {
	certificate, err := dynamiccertificates.NewStaticCertKeyContent("serving-cert", s.Identity.Chain, s.Identity.Key)
	if err != nil {
		return fmt.Errorf("load the certificate: %w", err)
	}

	adapter := &cmd.AdapterBase{Name: render.Manager, FlagSet: &pflag.FlagSet{}}
	adapter.InstallFlags()
	adapter.RemoteKubeConfigFile = s.Kubeconfig
	adapter.Authentication.RemoteKubeConfigFile = s.Kubeconfig
	adapter.Authorization.RemoteKubeConfigFile = s.Kubeconfig
	adapter.Features.EnableProfiling = false
	adapter.SecureServing.Listener = s.Listener
	adapter.SecureServing.ServerCert.CertDirectory = ""
	adapter.WithExternalMetrics(s)

	config, err := adapter.Config()
	if err != nil {
		return fmt.Errorf("configure the metrics server: %w", err)
	}
	config.GenericConfig.SecureServing.Cert = certificate
	return adapter.Run(ctx)
}

// ListAllExternalMetrics depends on no site: discovery that is empty or fails
// disturbs every client in the cluster.
func (*Server) ListAllExternalMetrics() []provider.ExternalMetricInfo {
	return []provider.ExternalMetricInfo{{Metric: render.DepthMetric}, {Metric: render.ConnectionsMetric}}
}

// GetExternalMetric asks the site on every call, so a value is never stale, and
// gives exactly one item, because an HPA adds up all that it gets.
func (s *Server) GetExternalMetric(ctx context.Context, namespace string, selector labels.Selector, info provider.ExternalMetricInfo) (*external_metrics.ExternalMetricValueList, error) {
	if !slices.Contains(s.ListAllExternalMetrics(), info) {
		return nil, apierrors.NewNotFound(external_metrics.Resource("metrics"), info.Metric)
	}
	name, ok := selector.RequiresExactMatch(render.LabelSite)
	if !ok {
		return nil, apierrors.NewBadRequest("select one site with the label selector " + render.LabelSite + "=NAME")
	}
	var site v1alpha1.Microblog
	if err := s.Sites.Get(ctx, types.NamespacedName{Namespace: namespace, Name: name}, &site); err != nil {
		return nil, err
	}
	load, err := s.measure(ctx, &site, info.Metric)
	if err != nil {
		return nil, apierrors.NewServiceUnavailable(err.Error())
	}
	return &external_metrics.ExternalMetricValueList{Items: []external_metrics.ExternalMetricValue{{
		MetricName:   info.Metric,
		MetricLabels: map[string]string{render.LabelSite: name},
		Timestamp:    metav1.Now(),
		Value:        *resource.NewQuantity(load, resource.DecimalSI),
	}}}, nil
}

func (s *Server) measure(ctx context.Context, site *v1alpha1.Microblog, metric string) (int64, error) {
	if metric == render.ConnectionsMetric {
		return Connections(ctx, s.Pods, s.Probe, render.Site{Microblog: site})
	}
	return s.Probe.QueueDepth(ctx, client.ObjectKeyFromObject(site))
}
