package controller

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// keeping says what a claim is for, in the words of the messages about losing it.
type keeping struct {
	what, rescue, startEmpty string
	// used is true once the claim has held data. An empty one must not then take its place.
	used bool
}

// applyClaim takes a claim left by an earlier resource as it is, and only ever grows it.
// A claim that it leaves without a UID must not be mounted, and the error says why.
func (p *pass) applyClaim(ctx context.Context, claim *corev1.PersistentVolumeClaim, data keeping) error {
	var live corev1.PersistentVolumeClaim
	exists, err := p.read(ctx, client.ObjectKeyFromObject(claim), &live)
	switch {
	case err != nil:
		return fmt.Errorf("read claim %s: %w", claim.Name, err)
	case !exists && data.used:
		return fmt.Errorf("claim %s, which held %s, is gone; create one of that name on the old volume, or %s to start empty", claim.Name, data.what, data.startEmpty)
	case live.DeletionTimestamp != nil:
		p.note(fmt.Errorf("claim %s is being deleted, and %s will go when its pod stops; set the volume's reclaim policy to Retain and %s now", claim.Name, data.what, data.rescue))
	}
	if exists {
		claim.Spec.StorageClassName, claim.Spec.AccessModes = live.Spec.StorageClassName, live.Spec.AccessModes
		if live.Spec.Resources.Requests.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) > 0 {
			claim.Spec.Resources = live.Spec.Resources
		}
	}
	return p.apply(ctx, claim)
}
