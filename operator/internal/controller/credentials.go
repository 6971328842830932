package controller

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// loadCredentials reads the Secrets that the site's pods depend on.
func (p *pass) loadCredentials(ctx context.Context) error {
	p.site.Secrets = map[string]map[string][]byte{}
	if bucket := p.site.Spec.Media.External; bucket != nil && bucket.SecretName != "" {
		secret, err := p.readSecret(ctx, bucket.SecretName)
		if err != nil {
			return fmt.Errorf("load Secret %s: %w", bucket.SecretName, err)
		}
		p.site.Secrets[bucket.SecretName] = secret.Data
	}
	if err := p.completeCredentials(ctx); err != nil {
		return fmt.Errorf("load Secret %s: %w", p.site.SecretName(), err)
	}
	return p.site.CheckCredentials()
}

// completeCredentials generates what the site's Secret lacks, and never changes a key that it has.
func (p *pass) completeCredentials(ctx context.Context) error {
	live, err := p.readSecret(ctx, p.site.SecretName())
	if err != nil {
		return err
	}
	generated, err := p.site.Secret(rand.Text)
	if err != nil {
		return err
	}
	maps.Copy(generated.Data, live.Data)
	p.site.Secrets[p.site.SecretName()] = generated.Data

	switch {
	case live.UID == "":
		return p.Client.Create(ctx, generated)
	case len(generated.Data) > len(live.Data):
		completed := live.DeepCopy()
		completed.Data = generated.Data
		return p.Client.Patch(ctx, completed, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}))
	}
	return nil
}

// readSecret gives an empty Secret for one that does not exist.
func (p *pass) readSecret(ctx context.Context, name string) (*corev1.Secret, error) {
	var secret corev1.Secret
	err := p.Uncached.Get(ctx, client.ObjectKey{Namespace: p.site.Namespace, Name: name}, &secret)
	return &secret, client.IgnoreNotFound(err)
}
