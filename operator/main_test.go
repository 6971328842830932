package main

import (
	"context"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
	"github.com/microblog-platform/microblog/operator/internal/testcluster"
)

func TestAnOperatorForSomeNamespacesRunsTheirSitesWithNoRightsInOthers(t *testing.T) {
	watched, other := cluster.NewNamespace(t), cluster.NewNamespace(t)
	kubectl(t, template(t, "watchNamespaces: ["+watched+"]"), "apply", "--server-side", "--force-conflicts", "-f", "-")
	as := "--as=system:serviceaccount:" + testcluster.Namespace + ":" + testcluster.Release
	for _, action := range []string{"get secrets", "list microblogs", "create deployments"} {
		for namespace, want := range map[string]string{watched: "yes", other: "no"} {
			testcluster.Eventually(t, func() error {
				if answer, _ := cluster.Kubectl("", append([]string{"auth", "can-i", as, "-n", namespace}, strings.Fields(action)...)...); strings.TrimSpace(answer) != want {
					return fmt.Errorf("can-i %s in %s: want %s, got %s", action, namespace, want, answer)
				}
				return nil
			})
		}
	}

	site := &v1alpha1.Microblog{ObjectMeta: metav1.ObjectMeta{Namespace: watched, Name: "demo"}}
	stranger := &v1alpha1.Microblog{ObjectMeta: metav1.ObjectMeta{Namespace: other, Name: "demo"}}
	must(t, cluster.Admin.Create(t.Context(), stranger))
	must(t, cluster.Admin.Create(t.Context(), site))

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	sites := testcluster.NewAPI(t, watched, "demo").Probe
	go func() {
		stopped <- run(ctx, cluster.Operator.Config(), sites, options{
			service:        types.NamespacedName{Namespace: testcluster.Namespace, Name: testcluster.Release},
			platform:       render.Platform{WorkloadImage: "microblog:1", PostgresImage: "postgres:17", PgBouncerImage: "pgbouncer:1", RedisImage: "redis:7", SeaweedFSImage: "seaweedfs:4"},
			namespaces:     []string{watched},
			metricsAddress: "0", healthAddress: "0",
		})
	}()
	defer func() { stop(); must(t, <-stopped) }()

	testcluster.Eventually(t, func() error {
		if err := cluster.Admin.Get(ctx, client.ObjectKeyFromObject(site), site); err != nil || site.Status.ObservedGeneration != 0 {
			return err
		}
		return fmt.Errorf("the site in %s has no status", watched)
	})
	kubectl(t, "", "get", "statefulset", "demo-postgres", "-n", watched)
	must(t, cluster.Admin.Get(ctx, client.ObjectKeyFromObject(stranger), stranger))
	if len(stranger.Status.Conditions) > 0 {
		t.Errorf("the site in %s was reconciled: %+v", other, stranger.Status)
	}
}
