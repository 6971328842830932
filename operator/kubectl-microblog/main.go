// Kubectl-microblog is a kubectl plugin for looking at Microblog sites.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func main() {
	if err := newCommand().Execute(); err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	root := &cobra.Command{
		Use:               "kubectl-microblog",
		Short:             "Look at Microblog sites",
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl microblog"},
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		SilenceUsage:      true,
	}
	rules, overrides := clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{Timeout: "30s"}
	root.PersistentFlags().StringVar(&rules.ExplicitPath, "kubeconfig", "", "the kubeconfig file to use")
	root.PersistentFlags().StringVar(&overrides.CurrentContext, "context", "", "the kubeconfig context to use")
	root.PersistentFlags().StringVarP(&overrides.Context.Namespace, "namespace", "n", "", "the site's namespace")

	root.AddCommand(&cobra.Command{
		Use:   "status [NAME]",
		Short: "Show how a site is doing, or every site in the namespace",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, names []string) error {
			sites, err := findSites(command.Context(), clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides), names)
			if err != nil {
				return err
			}
			return printStatus(command.OutOrStdout(), sites)
		},
	})
	return root
}

// findSites gives the named site, or all in the namespace. Finding none is an error.
func findSites(ctx context.Context, kubeconfig clientcmd.ClientConfig, names []string) ([]v1alpha1.Microblog, error) {
	config, err := kubeconfig.ClientConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := kubeconfig.Namespace()
	if err != nil {
		return nil, err
	}
	cluster, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}

	what, options := "Microblog", metav1.ListOptions{}
	if len(names) > 0 {
		what, options.FieldSelector = "Microblog named "+names[0], "metadata.name="+names[0]
	}
	list, err := cluster.Resource(v1alpha1.GroupVersion.WithResource("microblogs")).Namespace(namespace).List(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("list microblogs.microblog.dev: %w", err)
	}
	if len(list.Items) == 0 {
		return nil, fmt.Errorf("no %s in namespace %s", what, namespace)
	}
	var sites v1alpha1.MicroblogList
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(list.UnstructuredContent(), &sites); err != nil {
		return nil, fmt.Errorf("decode the sites: %w", err)
	}
	return sites.Items, nil
}
