// Package drive works a Microblog in a cluster from outside, as its administrator and its users would.
// It needs only a kubeconfig, with kubectl on the PATH: all traffic goes through the API server.
package drive

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strings"
)

// A Namespace runs kubectl in itself.
type Namespace string

func (n Namespace) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "kubectl", append([]string{"--namespace", string(n)}, args...)...)
}

// Kubectl returns what the command printed. An error carries its complaint.
func (n Namespace) Kubectl(ctx context.Context, args ...string) (string, error) {
	return Output(n.command(ctx, args...))
}

// Apply applies a manifest.
func (n Namespace) Apply(ctx context.Context, manifest string) error {
	cmd := n.command(ctx, "apply", "--filename", "-")
	cmd.Stdin = strings.NewReader(manifest)
	_, err := Output(cmd)
	return err
}

// Get decodes what `kubectl get` finds into object.
func (n Namespace) Get(ctx context.Context, object any, args ...string) error {
	out, err := n.Kubectl(ctx, append([]string{"get", "--output", "json"}, args...)...)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(out), object)
}

var forwarding = regexp.MustCompile(`^Forwarding from (\S+)`)

// Forward returns a loopback URL for a port of target, such as service/demo or pod/demo-api-x.
// It lasts until ctx ends or the pod behind it goes.
func (n Namespace) Forward(ctx context.Context, target string, port int) (string, error) {
	cmd := n.command(ctx, "port-forward", "--address", "127.0.0.1", target, fmt.Sprintf(":%d", port))
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	match := forwarding.FindStringSubmatch(line)
	if match == nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return "", fmt.Errorf("forward to %s: %s%s", target, line, &complaint)
	}
	go func() {
		_, _ = io.Copy(io.Discard, stdout) // kubectl prints a line for each connection, and would block
		_ = cmd.Wait()
	}()
	return "http://" + match[1], nil
}

// Output runs cmd and returns what it printed. An error carries the command line and its complaint.
func Output(cmd *exec.Cmd) (string, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("%s: %w: %s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(out), nil
}
