package controller

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// integrate applies an object of another project's kind if it is wanted, and otherwise removes it.
// The status remembers the kinds in use, so that a site without them never asks for their CRDs.
// While a wanted kind's CRD is missing, the error satisfies meta.IsNoMatchError.
func (p *pass) integrate(ctx context.Context, wanted bool, obj *unstructured.Unstructured) error {
	kind, inUse := obj.GetKind(), &p.site.Status.Integrations
	known := slices.Contains(*inUse, kind)
	if wanted {
		err := p.apply(ctx, obj)
		if !known && obj.GetUID() != "" {
			*inUse = append(*inUse, kind)
		}
		return err
	}
	if !known {
		return nil
	}
	err := p.Uncached.Get(ctx, client.ObjectKeyFromObject(obj), obj)
	if err == nil && obj.GetLabels()[render.LabelSite] == p.site.Name {
		err = p.Client.Delete(ctx, obj)
	}
	if client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
		return fmt.Errorf("remove %s %s: %w", kind, obj.GetName(), err)
	}
	*inUse = slices.DeleteFunc(*inUse, func(k string) bool { return k == kind })
	return nil
}
