package render_test

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// fleet is a site whose pods are replaced only when the test says so.
type fleet struct {
	render.Site
	secret *corev1.Secret
	pods   []corev1.Pod
	held   [][]string // the keys of each pod
	now    time.Time
}

func newFleet(t *testing.T) *fleet {
	f := &fleet{Site: fullSite(t), pods: make([]corev1.Pod, 3), held: make([][]string, 3), now: time.Now()}
	f.secret = secret(t, f.Site)
	f.step()
	for i := range f.pods {
		f.replace(i)
	}
	return f
}

func (f *fleet) keys() []string { return strings.Split(string(f.secret.Data["jwt-keys"]), ",") }

func (f *fleet) step() {
	f.secret = f.Rotate(f.secret, f.pods, f.now, rand.Text)
	f.Secrets[f.SecretName()] = f.secret.Data
}

func (f *fleet) replace(i int) {
	template := []func(string) *appsv1.Deployment{f.APIDeployment, f.GatewayDeployment, f.WorkerDeployment}[i]("").Spec.Template
	f.pods[i], f.held[i] = corev1.Pod{ObjectMeta: template.ObjectMeta}, f.keys()
}

func TestEveryPodAcceptsEveryLiveTokenThroughoutRotations(t *testing.T) {
	// The second change comes in each step of the first rotation, and after it.
	for secondChange := 1; secondChange < 60; secondChange += 3 {
		f := newFleet(t)
		f.Spec.Settings.SigningKeyVersion = 1
		lastSigned := map[string]time.Time{}
		for minute := range 150 {
			if minute == secondChange {
				f.Spec.Settings.SigningKeyVersion = 2
			}
			f.now = f.now.Add(time.Minute)
			f.step()
			if minute%3 == 0 {
				f.replace(minute / 3 % 3)
			}
			for _, keys := range f.held {
				lastSigned[keys[0]] = f.now
			}
			for key, at := range lastSigned {
				refused := slices.ContainsFunc(f.held, func(keys []string) bool { return !slices.Contains(keys, key) })
				if refused && f.now.Sub(at) <= 15*time.Minute {
					t.Fatalf("second change at %d: at minute %d a pod refuses a live token", secondChange, minute)
				}
			}
		}
		if r := render.RotationOf(f.secret); r.Version != 2 || r.Step != "" || len(f.keys()) != 1 || len(lastSigned) != 3 || !lastSigned[f.keys()[0]].Equal(f.now) {
			t.Errorf("second change at %d: it ends at %+v with %d keys, and %d have signed", secondChange, r, len(f.keys()), len(lastSigned))
		}
	}
}

func TestAnEvictedPodDoesNotHoldUpARotation(t *testing.T) {
	f := newFleet(t)
	f.Spec.Settings.SigningKeyVersion = 1
	f.step()
	f.replace(0)
	f.replace(1)
	f.pods[2].Status.Phase = corev1.PodFailed
	if f.step(); render.RotationOf(f.secret).Step != render.PromotingKey {
		t.Errorf("it is at %+v", render.RotationOf(f.secret))
	}
}

func TestKeysEditedDuringARotationAreLeftAsTheyAre(t *testing.T) {
	f := newFleet(t)
	f.Spec.Settings.SigningKeyVersion = 1
	f.step()
	f.secret.Data["jwt-keys"], f.pods = []byte("mine, also mine\n"), nil
	for range 4 {
		f.now = f.now.Add(time.Hour)
		f.step()
	}
	if got := string(f.secret.Data["jwt-keys"]); got != "mine, also mine\n" || render.RotationOf(f.secret).Step != "" {
		t.Errorf("the keys are %q at %+v", got, render.RotationOf(f.secret))
	}
}
