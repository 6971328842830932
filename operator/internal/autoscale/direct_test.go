package autoscale_test

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/microblog-platform/microblog/operator/internal/autoscale"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

func TestDirectScalingFollowsTheHPAsFormula(t *testing.T) {
	goal := render.Goal{Min: 2, Max: 8, Target: 100, WindowSeconds: 60}
	var direct autoscale.Direct
	start, current := time.Now(), int32(5)
	for _, step := range []struct {
		why    string
		second int
		depth  *int64
		want   int32
	}{
		{"workers found running get a whole window", 0, new(int64(0)), 5},
		{"an empty queue shrinks to the minimum", 60, new(int64(0)), 2},
		{"a depth within tolerance changes nothing", 70, new(int64(215)), 2},
		{"growth is immediate and rounds up", 80, new(int64(301)), 4},
		{"the maximum holds", 90, new(int64(1) << 60), 8},
		{"a dip within the window is ignored", 120, new(int64(300)), 8},
		{"it shrinks to the most that the window needed", 151, new(int64(0)), 3},
		{"an unknown depth holds the count", 400, nil, 3},
	} {
		current = direct.Replicas(types.NamespacedName{Name: "demo"}, render.Worker, goal, current, step.depth, start.Add(time.Duration(step.second)*time.Second))
		if current != step.want {
			t.Fatalf("%s: got %d workers, want %d", step.why, current, step.want)
		}
	}
}
