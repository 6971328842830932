// Command api serves the REST API and the web client.
package main

import (
	"github.com/microblog-platform/microblog/apps/api/rest"
	"github.com/microblog-platform/microblog/apps/internal/platform"
)

func main() {
	platform.Main("api", rest.MountApart)
}
