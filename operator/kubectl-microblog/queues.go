package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func queuesCommand(c *connection) *cobra.Command {
	inAPIPod := func(command *cobra.Command, names []string, args ...string) error {
		site, err := c.site(command.Context(), names)
		if err != nil {
			return err
		}
		return c.kubectl(command, append([]string{"exec", "deployment/" + site.Name + "-api", "--container=api", "--", "microblog", "queues"}, args...)...)
	}

	var limit int32
	queues := &cobra.Command{
		Use:   "queues [NAME]",
		Short: "Show a site's waiting jobs and dead letters",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, names []string) error {
			return inAPIPod(command, names, fmt.Sprint("--limit=", limit))
		},
	}
	queues.Flags().Int32Var(&limit, "limit", 50, "dead letters to list, the latest first")

	var all bool
	retry := &cobra.Command{
		Use:   "retry [NAME] {ID... | --all}",
		Short: "Give dead letters all of their attempts again",
		RunE: func(command *cobra.Command, ids []string) error {
			var names []string
			// No site's name starts with a digit.
			if len(ids) > 0 && strings.IndexAny(strings.TrimSpace(ids[0]), "0123456789") != 0 {
				names, ids = ids[:1], ids[1:]
			}
			if all == (len(ids) > 0) {
				return errors.New("give either the ids of dead letters or --all")
			}
			if all {
				return inAPIPod(command, names, "retry", "--all")
			}
			return inAPIPod(command, names, append([]string{"retry"}, ids...)...)
		},
	}
	retry.Flags().BoolVar(&all, "all", false, "retry every dead letter")
	queues.AddCommand(retry)
	return queues
}
