package controller

import (
	"context"
)

func (p *pass) backUp(ctx context.Context) *part { return nil }
