package argocd_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

// startLua gives a Lua 5.1, the version that Argo CD embeds, in the shape of a Redis server.
func startLua(t *testing.T) (eval func(script, argument string) (string, error)) {
	dir := t.TempDir()
	server := exec.CommandContext(t.Context(), "redis-server", "--port", "0", "--unixsocket", "socket", "--save", "")
	server.Dir = dir // a socket's full path could be too long
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	eval = func(script, argument string) (string, error) {
		cli := exec.CommandContext(t.Context(), "redis-cli", "-s", "socket", "EVAL", script, "0", argument)
		cli.Dir = dir
		out, err := cli.CombinedOutput()
		return strings.TrimSpace(string(out)), err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		out, err := eval("return 1", "")
		if err == nil {
			return eval
		}
		if time.Now().After(deadline) {
			t.Fatal(err, out)
		}
	}
}

func TestHealthFollowsTheConditionsOfTheCurrentSpec(t *testing.T) {
	file, err := os.ReadFile("health.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var patch struct{ Data map[string]string }
	if err := yaml.Unmarshal(file, &patch); err != nil {
		t.Fatal(err)
	}
	// Argo CD withholds the string and math libraries.
	script := "local function health(obj, string, math)\n" + patch.Data["resource.customizations.health.microblog.dev_Microblog"] +
		"end\nlocal h = health(cjson.decode(ARGV[1]))\nreturn h.status .. ': ' .. h.message"

	status := func(generation int, ready, progressing, degraded string) string {
		encoded, err := json.Marshal(map[string]any{"observedGeneration": generation, "conditions": []map[string]string{
			{"type": "Ready", "status": ready, "message": "of ready"},
			{"type": "Progressing", "status": progressing, "message": "of progress"},
			{"type": "Degraded", "status": degraded, "message": "of the fault"},
			{"type": "Monitored", "status": "False", "message": "of monitoring"},
		}})
		if err != nil {
			t.Fatal(err)
		}
		return `,"status":` + string(encoded)
	}
	eval := startLua(t)
	for name, c := range map[string]struct{ fields, want string }{
		"new":              {"", "Progressing: Waiting for the operator to see"},
		"no conditions":    {`,"status":{"observedGeneration":2}`, "Progressing: Waiting for the operator's first"},
		"old success":      {status(1, "True", "False", "False"), "Progressing: Waiting for the operator to see"},
		"old fault":        {status(1, "False", "False", "True"), "Progressing: Waiting for the operator to see"},
		"rolling":          {status(2, "True", "True", "False"), "Progressing: of progress"},
		"not answering":    {status(2, "False", "False", "False"), "Progressing: of ready"},
		"serving":          {`,"spec":{"paused":false}` + status(2, "True", "False", "False"), "Healthy: of ready"},
		"serving, in part": {status(2, "True", "False", "True"), "Degraded: of the fault"},
		"stuck rollout":    {status(2, "False", "True", "True"), "Degraded: of the fault"},
		"paused":           {`,"spec":{"paused":true}` + status(2, "True", "False", "False"), "Suspended: spec.paused"},
	} {
		if got, err := eval(script, `{"metadata":{"generation":2}`+c.fields+`}`); err != nil || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: want %q, got %q (%v)", name, c.want, got, err)
		}
	}
}
