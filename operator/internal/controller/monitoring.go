package controller

import (
	"context"
)

func (p *pass) monitor(ctx context.Context) *part { return nil }
