//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/microblog-platform/microblog/test/e2e/drive"
)

func TestADeletedDeploymentComesBack(t *testing.T) {
	ctx := t.Context()
	site := sharedSite(t)
	name, handle := site.Name+"-api", unique("survivor")

	client, err := site.Connect(ctx)
	check(t, err)
	_, err = client.Register(ctx, handle)
	check(t, err)

	var deleted appsv1.Deployment
	check(t, site.Get(ctx, &deleted, "deployment", name))
	_, err = site.Kubectl(ctx, "delete", "deployment", name)
	check(t, err)

	check(t, drive.Await(ctx, "a new Deployment", func(ctx context.Context) error {
		var current appsv1.Deployment
		if err := site.Get(ctx, &current, "deployment", name); err != nil {
			return err
		}
		if current.UID == deleted.UID || current.Status.AvailableReplicas != *deleted.Spec.Replicas {
			return fmt.Errorf("%s has status %+v", current.UID, current.Status)
		}
		return nil
	}))
	_, err = site.AwaitPods(ctx, "api")
	check(t, err)
	check(t, site.AwaitReady(ctx))

	client, err = site.Connect(ctx)
	check(t, err)
	_, err = client.Login(ctx, handle)
	check(t, err)
}
