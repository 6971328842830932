// Command gateway serves the sockets through which clients hear of events as they happen.
package main

import (
	"github.com/microblog-platform/microblog/apps/gateway/ws"
	"github.com/microblog-platform/microblog/apps/internal/platform"
)

func main() { platform.Main("gateway", ws.Mount) }
