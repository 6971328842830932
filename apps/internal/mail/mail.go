package mail

import (
	"github.com/microblog-platform/microblog/apps/internal/config"
	"log/slog"
)

// TODO
type Sender interface{}

func Open(cfg config.Config, log *slog.Logger) (Sender, error) { return nil, nil }
