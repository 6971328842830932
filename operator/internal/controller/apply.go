package controller

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// annotationApplied holds a digest of what was last applied. It reveals fields
// that are no longer wanted, which comparing with the live object cannot.
const annotationApplied = "microblog.dev/applied"

// apply server-side applies obj unless the cluster already agrees with it. It
// leaves obj as the cluster has it, even when the change is refused; an obj
// without a UID does not exist or is not the site's.
func (p *pass) apply(ctx context.Context, obj client.Object) (err error) {
	kind, err := p.Client.GroupVersionKindFor(obj)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("apply %s %s: %w", kind.Kind, obj.GetName(), err)
			if overQuota(err.Error()) {
				err = fmt.Errorf("%w. %s", err, quotaAdvice(p.site.Namespace))
			}
			p.refused[obj.GetName()] = err
		}
	}()

	wanted, err := manifest(obj.DeepCopyObject().(client.Object))
	if err != nil {
		return err
	}
	live := reflect.New(reflect.TypeOf(obj).Elem()).Interface().(client.Object)
	live.GetObjectKind().SetGroupVersionKind(kind)
	exists, err := p.read(ctx, client.ObjectKeyFromObject(obj), live)
	if err != nil {
		return err
	}
	if exists {
		if live.GetLabels()[render.LabelSite] != p.site.Name {
			return errors.New("the name is taken by an object without the label " + render.LabelSite + "=" + p.site.Name + "; remove that object or give the site another name")
		}
		reflect.ValueOf(obj).Elem().Set(reflect.ValueOf(live).Elem())
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(live)
		if err != nil || contains(fields, wanted.Object) {
			return err
		}
	}

	wanted.SetGroupVersionKind(kind)
	if err := p.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(wanted), client.FieldOwner(render.Manager), client.ForceOwnership); err != nil {
		return err
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(wanted.Object, obj)
}

// remove deletes the component's object of obj's kind, if there is one and it is the site's.
func (p *pass) remove(ctx context.Context, c render.Component, obj client.Object) error {
	err := p.Client.Get(ctx, client.ObjectKey{Namespace: p.site.Namespace, Name: p.site.NameOf(c)}, obj)
	if err == nil && obj.GetLabels()[render.LabelSite] == p.site.Name {
		err = p.Client.Delete(ctx, obj)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("remove %s %s: %w", reflect.TypeOf(obj).Elem().Name(), p.site.NameOf(c), err)
	}
	return nil
}

// read falls back on the API server, because the cache lags and holds only the operator's own objects.
func (p *pass) read(ctx context.Context, key client.ObjectKey, into client.Object) (exists bool, err error) {
	err = p.Client.Get(ctx, key, into)
	if apierrors.IsNotFound(err) {
		err = p.Uncached.Get(ctx, key, into)
	}
	return err == nil, client.IgnoreNotFound(err)
}

func manifest(obj client.Object) (*unstructured.Unstructured, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		return nil, err
	}
	delete(fields, "status")
	encoded, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	wanted := &unstructured.Unstructured{Object: fields}
	return wanted, unstructured.SetNestedField(fields, render.Digest(encoded), "metadata", "annotations", annotationApplied)
}

// contains reports whether live has everything in wanted. What others have added
// (defaults, sidecars, a restart annotation) is theirs and is no difference.
func contains(live, wanted any) bool {
	switch wanted := wanted.(type) {
	case map[string]any:
		live, _ := live.(map[string]any)
		for key, value := range wanted {
			if !contains(live[key], value) {
				return false
			}
		}
		return true
	case []any:
		live, _ := live.([]any)
		for _, item := range wanted {
			if _, isObject := item.(map[string]any); !isObject {
				return slices.Equal(live, wanted)
			}
			if !slices.ContainsFunc(live, func(candidate any) bool { return contains(candidate, item) }) {
				return false
			}
		}
		return true
	default:
		return live == wanted
	}
}
