package transcode

import (
	"context"
	"fmt"
)

func video(_ context.Context, _, _ string, f format, _ Limits) (Result, error) {
	return Result{}, &Refusal{Unsupported, fmt.Sprintf("Moving pictures in %s are not supported.", f)}
}
