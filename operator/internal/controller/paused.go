package controller

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// errPaused is the outcome of every write for a paused site. It is no failure.
var errPaused = errors.New("spec.paused is true")

// pausedClient reads as usual and sends no write. It refuses rather than pretends,
// so that a pass records nothing as done that was not.
type pausedClient struct{ client.Client }

func (pausedClient) Apply(context.Context, runtime.ApplyConfiguration, ...client.ApplyOption) error {
	return errPaused
}

func (pausedClient) Create(context.Context, client.Object, ...client.CreateOption) error {
	return errPaused
}

func (pausedClient) Update(context.Context, client.Object, ...client.UpdateOption) error {
	return errPaused
}

func (pausedClient) Patch(context.Context, client.Object, client.Patch, ...client.PatchOption) error {
	return errPaused
}

func (pausedClient) Delete(context.Context, client.Object, ...client.DeleteOption) error {
	return errPaused
}

func (pausedClient) DeleteAllOf(context.Context, client.Object, ...client.DeleteAllOfOption) error {
	return errPaused
}

func (c pausedClient) Status() client.SubResourceWriter { return c.SubResource("status") }

func (c pausedClient) SubResource(name string) client.SubResourceClient {
	return pausedSubResource{c.Client.SubResource(name)}
}

type pausedSubResource struct{ client.SubResourceReader }

func (pausedSubResource) Apply(context.Context, runtime.ApplyConfiguration, ...client.SubResourceApplyOption) error {
	return errPaused
}

func (pausedSubResource) Create(context.Context, client.Object, client.Object, ...client.SubResourceCreateOption) error {
	return errPaused
}

func (pausedSubResource) Update(context.Context, client.Object, ...client.SubResourceUpdateOption) error {
	return errPaused
}

func (pausedSubResource) Patch(context.Context, client.Object, client.Patch, ...client.SubResourcePatchOption) error {
	return errPaused
}
