//go:build e2e

// Package e2e tests the operator and the product together, from outside, on the cluster that KUBECONFIG names.
//
// A feature adds one file. A test that only uses a site takes sharedSite; one that changes or measures it takes newSite.
// E2E_HELM_VALUES may name a values file for the chart, such as one that says where the images are.
// E2E_NEXT_IMAGE names a second workload image, to upgrade to, and E2E_TRAEFIK_IMAGE one of Traefik.
package e2e

import (
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/microblog-platform/microblog/test/e2e/drive"
)

const (
	release                           = "microblog-operator"
	operatorNamespace drive.Namespace = "microblog-system"

	// suiteLabel marks the namespaces that the suite made, and may therefore delete.
	suiteLabel = "microblog.dev/e2e"
)

func TestMain(m *testing.M) {
	if err := runSuite(context.Background(), m); err != nil {
		log.Fatal(err)
	}
}

// runSuite installs or upgrades the operator. It removes all that it added, but leaves an operator that was there before.
func runSuite(ctx context.Context, m *testing.M) (err error) {
	if os.Getenv("KUBECONFIG") == "" {
		return errors.New("set KUBECONFIG to a cluster that the tests may change, or run make e2e")
	}
	existing, err := operatorNamespace.Kubectl(ctx, "get", "namespace", string(operatorNamespace), "--ignore-not-found", "--output", "name")
	if err != nil {
		return err
	}
	fresh := existing == ""
	if fresh {
		if err := createRestricted(ctx, operatorNamespace, "operator"); err != nil {
			return err
		}
	}
	defer func() {
		err = errors.Join(err, stopSites(ctx), deleteNamespaces(ctx, "site"))
		if fresh {
			err = errors.Join(err, helm(ctx, "uninstall", release, "--ignore-not-found"), deleteNamespaces(ctx, "operator"))
		}
	}()

	install := []string{"upgrade", "--install", release, "../../charts/microblog-operator", "--wait", "--timeout", drive.Patience.String()}
	if values := os.Getenv("E2E_HELM_VALUES"); values != "" {
		install = append(install, "--values", values)
	}
	start := time.Now()
	if err := helm(ctx, install...); err != nil {
		log.Print(diagnose(operatorNamespace))
		return err
	}
	log.Printf("helm installed the operator in %.0f s", time.Since(start).Seconds())
	m.Run()
	return nil
}

func helm(ctx context.Context, args ...string) error {
	_, err := drive.Output(exec.CommandContext(ctx, "helm", append(args, "--namespace", string(operatorNamespace))...))
	return err
}

// createRestricted makes a namespace that enforces the strictest Pod Security level.
func createRestricted(ctx context.Context, namespace drive.Namespace, purpose string) error {
	return namespace.Apply(ctx, `
apiVersion: v1
kind: Namespace
metadata:
  name: `+string(namespace)+`
  labels:
    pod-security.kubernetes.io/enforce: restricted
    `+suiteLabel+`: `+purpose)
}

// stopSites saves minutes: a namespace that is deleted with pods in it waits half of their longest grace period.
func stopSites(ctx context.Context) error {
	names, err := operatorNamespace.Kubectl(ctx, "get", "namespaces", "--selector", suiteLabel+"=site", "--output", "jsonpath={.items[*].metadata.name}")
	for name := range strings.FieldsSeq(names) {
		_, stopping := drive.Namespace(name).Kubectl(ctx, "delete", "microblogs,pods", "--all", "--cascade=foreground", "--timeout", drive.Patience.String())
		err = errors.Join(err, stopping)
	}
	return err
}

func deleteNamespaces(ctx context.Context, purpose string) error {
	_, err := operatorNamespace.Kubectl(ctx, "delete", "namespace", "--selector", suiteLabel+"="+purpose, "--timeout", drive.Patience.String())
	return err
}
