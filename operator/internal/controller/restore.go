package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
)

func (p *pass) restore(ctx context.Context, database types.UID) *part { return nil }
