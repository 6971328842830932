package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
)

// AskNow has the next pass see the site as it is now, and not as it was at the pass before.
func (r *Reconciler) AskNow(ctx context.Context, site types.NamespacedName) {
	r.readings.Refresh(ctx, r.Probe, site)
}
