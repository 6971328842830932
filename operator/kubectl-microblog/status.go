package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func printStatus(out io.Writer, sites []v1alpha1.Microblog) error {
	var reports []string
	for _, site := range sites {
		reports = append(reports, describe(site))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, strings.Join(reports, "\n")); err != nil {
		return err
	}
	return table.Flush()
}

// describe separates columns with tabs.
func describe(site v1alpha1.Microblog) string {
	var b strings.Builder
	status := site.Status
	fmt.Fprintf(&b, "Site\t%s/%s\n", site.Namespace, site.Name)
	if status.ObservedGeneration != site.Generation {
		b.WriteString("Warning\tThe operator has not seen the latest spec. If this lasts, check that it is running.\n")
	}
	if status.ObservedGeneration == 0 {
		return b.String()
	}

	depth := "unknown"
	if status.QueueDepth != nil {
		depth = fmt.Sprint(*status.QueueDepth)
	}
	fmt.Fprintf(&b, "Image\t%s\n", cmp.Or(status.Image, "none migrated yet"))
	fmt.Fprintf(&b, "API\t%d/%d ready\n", status.API.ReadyReplicas, status.API.Replicas)
	fmt.Fprintf(&b, "Gateways\t%d/%d ready\n", status.Gateway.ReadyReplicas, status.Gateway.Replicas)
	fmt.Fprintf(&b, "Workers\t%d/%d ready\n", status.Worker.ReadyReplicas, status.Worker.Replicas)
	fmt.Fprintf(&b, "Queue depth\t%s\n", depth)
	if scaling := status.Autoscaling; scaling.Mode != "" {
		fmt.Fprintf(&b, "Scaling\t%s: %s\n", scaling.Mode, scaling.Message)
	}

	b.WriteString("\nCONDITION\tSTATUS\tREASON\tMESSAGE\n")
	for _, c := range status.Conditions {
		fmt.Fprintf(&b, "%s\t%s\t%s\t%s\n", c.Type, c.Status, c.Reason, c.Message)
	}
	return b.String()
}
