// Command api serves the REST API.
package main

import (
	"github.com/microblog-platform/microblog/apps/api/rest"
	"github.com/microblog-platform/microblog/apps/internal/platform"
)

func main() {
	platform.Main("api", func(p *platform.Platform) platform.Role { return rest.Mount(p, rest.GatewayProxy(p)) })
}
