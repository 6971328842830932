package controller

import (
	"context"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// +kubebuilder:rbac:groups=monitoring.coreos.com,resources=podmonitors;prometheusrules,verbs=get;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;create;patch;delete

// monitor never gives a broken part: a site that nobody watches serves no worse.
// Each poll tries again, which is how a CRD that is installed later gets noticed.
func (p *pass) monitor(ctx context.Context) *part {
	var made, missing []string
	var refusal error
	integrate := func(wanted bool, build func() *unstructured.Unstructured) {
		if !wanted && len(p.site.Status.Integrations) == 0 {
			return
		}
		obj := build()
		kind, name := obj.GetKind(), obj.GetName()
		switch err := p.integrate(ctx, wanted, obj); {
		case !wanted:
			p.note(err)
		case err == nil:
			made = append(made, kind+" "+name)
		case meta.IsNoMatchError(err), apierrors.IsNotFound(err): // the second, if the CRD was there before
			missing = append(missing, kind)
		default:
			refusal = err
		}
	}
	spec := p.site.Spec.Monitoring
	integrate(spec.PodMonitor, p.site.PodMonitor)
	integrate(spec.Rules, p.site.PrometheusRule)
	integrate(spec.Dashboard, p.site.Dashboard)

	switch {
	case refusal != nil:
		return &part{reason: "Refused", message: fmt.Sprintf("Monitoring is incomplete: %v.", refusal)}
	case len(missing) > 0:
		return &part{reason: "CRDMissing", message: fmt.Sprintf(
			"The cluster has no CRD for %s. Install the Prometheus operator, and the objects will follow.", strings.Join(missing, " or "))}
	case len(made) > 0:
		return &part{up: true, settled: true, reason: "Applied", message: "The site has " + strings.Join(made, ", ") + "."}
	}
	return nil
}
