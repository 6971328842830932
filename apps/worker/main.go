// Command worker runs the background jobs.
package main

import (
	"github.com/microblog-platform/microblog/apps/internal/platform"
	"github.com/microblog-platform/microblog/apps/worker/jobs"
)

func main() { platform.Main("worker", jobs.Mount) }
