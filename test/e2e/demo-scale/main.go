// Command demo-scale makes a celebrity post on the sample site until the HPA adds workers, and shows it happening.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/microblog-platform/microblog/test/e2e/drive"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "demo-scale:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	site := drive.Site{Namespace: "default", Name: "demo"}

	fmt.Println("Patching the spec of microblog/demo with", drive.SurgeSpec())
	if err := site.Patch(ctx, drive.SurgeSpec()); err != nil {
		return err
	}
	fmt.Println("Seeding a celebrity and the followers, unless they are there.")
	surge, err := drive.NewSurge(ctx, site)
	if err != nil {
		return err
	}
	if err := surge.Run(ctx, func(now drive.Sample) { fmt.Println(now) }); err != nil {
		return err
	}
	fmt.Printf("The workers grew with the queue and shrank again. The patch and the posts remain; log in as demo with the password %s.\n", drive.Password)
	return nil
}
