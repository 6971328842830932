package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func adminCommand(c *connection) *cobra.Command {
	command := &cobra.Command{
		Use:   "admin [--site NAME] COMMAND",
		Short: "Create, promote, suspend and reset a site's users",
		Long:  "Run `microblog admin` in one of the site's API pods. Without a command, it lists those that the site's version has.",
		// The flags that the plugin does not know belong to the command in the pod.
		DisableFlagParsing: true,
	}
	name := command.Flags().String("site", "", "the site, where the namespace has several")
	command.RunE = func(command *cobra.Command, args []string) error {
		command.Flags().AddFlagSet(command.InheritedFlags())
		own, args := splitFlags(args, "--site", "-n", "--namespace", "--context", "--kubeconfig")
		if err := command.Flags().Parse(own); err != nil {
			return err
		}
		site, err := c.site(command.Context(), strings.Fields(*name))
		if err != nil {
			return err
		}
		stdin := fmt.Sprint("--stdin=", slices.Contains(args, "--password-stdin"))
		exec := []string{"exec", stdin, "deployment/" + site.Name + "-api", "--container=api", "--", "microblog", "admin"}
		return c.kubectl(command, append(exec, args...)...)
	}
	return command
}

// splitFlags takes the named flags, each with its value, out of args.
func splitFlags(args []string, names ...string) (named, rest []string) {
	for len(args) > 0 {
		name, _, joined := strings.Cut(args[0], "=")
		switch {
		case !slices.Contains(names, name):
			rest, args = append(rest, args[0]), args[1:]
		case joined || len(args) == 1:
			named, args = append(named, args[0]), args[1:]
		default:
			named, args = append(named, args[:2]...), args[2:]
		}
	}
	return named, rest
}
