package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/microblog-platform/microblog/operator/internal/testcluster"
)

var cluster *testcluster.Cluster

func TestMain(m *testing.M) { testcluster.Main(m, &cluster) }

func TestStatusFindsSitesByNamespaceAndName(t *testing.T) {
	namespace := cluster.NewNamespace(t)
	if output, err := cluster.Kubectl("", "apply", "-n", namespace, "-f", testcluster.Path("config/samples")); err != nil {
		t.Fatal(output)
	}
	content, err := cluster.Operator.KubeConfig()
	if err != nil {
		t.Fatal(err)
	}
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	if err := os.WriteFile(kubeconfig, content, 0o600); err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct {
		args, want string
		sites      int
	}{
		{"-n " + namespace, "/social", 3},
		{"demo -n " + namespace, "/demo", 1},
		{"absent -n " + namespace, "no Microblog named absent", 0},
		{"", "no Microblog in namespace default", 0},
	} {
		var output strings.Builder
		command := newCommand()
		command.SetArgs(append([]string{"status", "--kubeconfig", kubeconfig}, strings.Fields(c.args)...))
		command.SetOut(&output)
		command.SetErr(&output)
		err := command.ExecuteContext(t.Context())
		if got := output.String(); (err != nil) != (c.sites == 0) || strings.Count(got, "Site ") != c.sites || !strings.Contains(got, c.want) {
			t.Errorf("status %s: want %d sites and %q, got:\n%s", c.args, c.sites, c.want, got)
		}
	}
}
