package controller

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// rotateKeys takes the replacement of the signing key at most one step further. The changed
// Secret then rolls the pods, as any other would.
func (p *pass) rotateKeys(ctx context.Context, secret *corev1.Secret) part {
	site, rotation := &p.site, render.RotationOf(secret)
	due := rotation.Step != "" || rotation.Version != site.Spec.Settings.SigningKeyVersion
	// Before the first migration, a restore may yet bring its own keys.
	if due && site.Status.Image != "" && !site.Spec.Paused {
		if next, err := p.advanceRotation(ctx, secret); err != nil {
			p.note(fmt.Errorf("rotate the signing key: %w", err))
		} else {
			site.Secrets[secret.Name], rotation = next.Data, render.RotationOf(next)
		}
	}

	state := part{up: true, reason: string(rotation.Step)}
	switch rotation.Step {
	case render.AddingKey:
		state.message = "A new signing key will be used once every API, gateway and worker pod has been replaced by one that accepts it."
	case render.PromotingKey:
		state.message = "The API, gateway and worker pods are being replaced by ones that sign with the new key."
	case render.RetiringKey:
		state.settled, state.message = true, "The new key signs. The old one is accepted until "+rotation.Until.Format(time.RFC3339)+"."
	default:
		state.settled, state.reason, state.message = true, "Available", "Every Secret that the site uses is complete."
	}
	return state
}

func (p *pass) advanceRotation(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	var pods corev1.PodList
	if err := p.Uncached.List(ctx, &pods, client.InNamespace(p.site.Namespace), client.MatchingLabels{render.LabelSite: p.site.Name}); err != nil {
		return nil, err
	}
	next := p.site.Rotate(secret, pods.Items, time.Now(), rand.Text)
	if maps.Equal(next.Annotations, secret.Annotations) {
		return secret, nil
	}
	return next, p.patchSecret(ctx, secret, next)
}
