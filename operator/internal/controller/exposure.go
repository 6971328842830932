package controller

import (
	"context"
)

func (p *pass) expose(ctx context.Context) *part { return nil }
