// Command api serves the REST API.
package main

import (
	"github.com/microblog-platform/microblog/apps/api/rest"
	"github.com/microblog-platform/microblog/apps/internal/platform"
)

func main() {
	platform.Main("api", rest.MountApart)
}
