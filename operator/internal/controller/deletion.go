package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// applyDeletionPolicies also covers a claim that an external store has left idle. Clusters that enforce
// owner-reference permissions refuse it until someone lets the operator delete data in the namespace.
func (p *pass) applyDeletionPolicies(ctx context.Context) error {
	site := p.site
	database, media := site.Spec.Postgres.Storage.DeletionPolicy, site.Spec.Media.Storage.DeletionPolicy
	return errors.Join(
		p.tie(ctx, p.Client, site.NameOf(render.Postgres), &corev1.PersistentVolumeClaim{}, database),
		p.tie(ctx, p.Client, site.NameOf(render.Media), &corev1.PersistentVolumeClaim{}, media),
		p.tie(ctx, p.Uncached, site.SecretName(), &corev1.Secret{}, database),
	)
}

// tie makes the resource an owner of an object that the operator made, or no longer one.
func (p *pass) tie(ctx context.Context, from client.Reader, name string, obj client.Object, policy v1alpha1.DeletionPolicy) error {
	if err := from.Get(ctx, client.ObjectKey{Namespace: p.site.Namespace, Name: name}, obj); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("read %s: %w", name, err)
	}
	isSite := func(owner metav1.OwnerReference) bool { return owner.UID == p.site.UID }
	wanted := policy == v1alpha1.DeletionDelete
	if obj.GetLabels()[render.LabelSite] != p.site.Name || slices.ContainsFunc(obj.GetOwnerReferences(), isSite) == wanted {
		return nil
	}

	patch := client.MergeFrom(obj.DeepCopyObject().(client.Object))
	owners := slices.DeleteFunc(obj.GetOwnerReferences(), isSite)
	if wanted {
		owners = append(owners, metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: "Microblog", Name: p.site.Name, UID: p.site.UID})
	}
	obj.SetOwnerReferences(owners)
	if err := p.Client.Patch(ctx, obj, patch); err != nil {
		return fmt.Errorf("apply deletionPolicy %s to %s: %w", policy, name, err)
	}
	return nil
}
