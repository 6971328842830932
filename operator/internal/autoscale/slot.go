package autoscale

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// +kubebuilder:rbac:groups=apiregistration.k8s.io,resources=apiservices,verbs=create
// +kubebuilder:rbac:groups=apiregistration.k8s.io,resources=apiservices,resourceNames=v1beta1.external.metrics.k8s.io,verbs=get;update;delete

const (
	syncInterval = 3 * time.Second
	// A dead APIService blocks the deletion of every namespace in the cluster, so
	// ours gets this long to work and is then withdrawn until the next attempt.
	patience   = 2 * time.Minute
	retryAfter = time.Hour
)

// Slot holds the cluster's one APIService for external metrics while a site
// needs it, and never takes it from another owner. Only the leader runs it.
type Slot struct {
	Client   client.Client
	Identity Identity
	// Yield leaves the slot free for another adapter.
	Yield bool

	verdict          atomic.Pointer[v1alpha1.AutoscalingStatus]
	unavailableSince time.Time
	retryAt          time.Time
}

// WantsSlot is false for a site whose workers rely on another adapter, even if its
// gateway is autoscaled: holding the slot would keep that adapter from being installed.
func WantsSlot(spec v1alpha1.MicroblogSpec) bool {
	mode := spec.Worker.Autoscaling.Mode
	return mode == v1alpha1.AutoscalingAuto || mode == v1alpha1.AutoscalingOff && spec.Gateway.Autoscaling != nil
}

// Mode says how to scale a site that wants the slot. While the slot's fate is
// open a site keeps its HPA, so that a restart of the operator changes nothing.
func (s *Slot) Mode(previous v1alpha1.AutoscalingStatus) v1alpha1.AutoscalingStatus {
	if verdict := s.verdict.Load(); verdict != nil {
		return *verdict
	}
	if previous.Mode == v1alpha1.ScalingHPA {
		return *served()
	}
	return *direct("APIService %s is not available yet", apiServiceName)
}

// Start keeps the slot in step until ctx ends. It leaves the APIService in place for the next leader.
func (s *Slot) Start(ctx context.Context) error {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := s.Sync(ctx, time.Now()); err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Could not sync the external metrics APIService")
		}
	}, syncInterval)
	return nil
}

// Sync takes one step. It is not safe for concurrent use.
func (s *Slot) Sync(ctx context.Context, now time.Time) error {
	var sites v1alpha1.MicroblogList
	if err := s.Client.List(ctx, &sites); err != nil {
		return fmt.Errorf("list sites: %w", err)
	}
	needed := slices.ContainsFunc(sites.Items, func(site v1alpha1.Microblog) bool { return WantsSlot(site.Spec) })

	live := emptyAPIService()
	err := s.Client.Get(ctx, client.ObjectKeyFromObject(live), live.Unstructured)
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("read APIService: %w", err)
	}
	exists := err == nil

	switch {
	case !exists || live.available() || live.service() != s.Identity.Service:
		s.unavailableSince = time.Time{}
	case s.unavailableSince.IsZero():
		s.unavailableSince = now
	case now.Sub(s.unavailableSince) >= patience:
		s.retryAt = now.Add(retryAfter)
	}

	switch {
	case exists && live.service() != s.Identity.Service:
		s.verdict.Store(direct("APIService %s belongs to Service %s", apiServiceName, live.service()))
		return nil
	case s.Yield:
		s.verdict.Store(direct("it is installed with externalMetrics.enabled=false"))
		return s.release(ctx, live)
	case now.Before(s.retryAt):
		s.verdict.Store(direct("the API server could not reach Service %s; let the control plane reach port 6443 of the operator's pods", s.Identity.Service))
		return s.release(ctx, live)
	case !needed:
		s.verdict.Store(nil)
		return s.release(ctx, live)
	case !exists:
		s.verdict.Store(nil)
		live.pointAt(s.Identity)
		return s.Client.Create(ctx, live.Unstructured)
	case !live.upToDate(s.Identity):
		live.pointAt(s.Identity)
		return s.Client.Update(ctx, live.Unstructured)
	case live.available():
		s.verdict.Store(served())
	default:
		s.verdict.Store(nil)
	}
	return nil
}

// release deletes the APIService only as it was read, in case another owner has just taken it.
func (s *Slot) release(ctx context.Context, live apiService) error {
	version := live.GetResourceVersion()
	if version == "" {
		return nil
	}
	return client.IgnoreNotFound(s.Client.Delete(ctx, live.Unstructured, client.Preconditions{ResourceVersion: &version}))
}

func served() *v1alpha1.AutoscalingStatus {
	return &v1alpha1.AutoscalingStatus{Mode: v1alpha1.ScalingHPA, Message: "A HorizontalPodAutoscaler reads the queue depth from the operator."}
}

func direct(because string, args ...any) *v1alpha1.AutoscalingStatus {
	return &v1alpha1.AutoscalingStatus{
		Mode:    v1alpha1.ScalingDirect,
		Message: "The operator sets the scale itself, because " + fmt.Sprintf(because, args...) + ".",
	}
}
