package controller_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

type eventLog []string

func (l *eventLog) Eventf(_, _ runtime.Object, severity, reason, action, _ string, _ ...any) {
	*l = append(*l, fmt.Sprint(severity, " ", action, " ", reason))
}

func TestEachChangeOfAConditionIsOneEvent(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	var log eventLog
	s.reconciler.Events = &log
	expect := func(want ...string) {
		t.Helper()
		log = nil
		s.reconcile()
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(log))); diff != "" {
			t.Error(diff)
		}
	}

	s.api.Depth.Store(5)
	expect()
	s.api.Dead.Store(1)
	expect("Normal Ready Degraded", "Warning Degraded DeadLetters", "Warning QueuesHealthy DeadLetters")
	s.api.Dead.Store(2)
	expect()
	s.api.Dead.Store(0)
	expect("Normal Degraded NoFault", "Normal QueuesHealthy KeepingUp", "Normal Ready Serving")
	s.edit(`{"paused":true}`)
	expect("Normal Paused Paused", "Normal Progressing Paused", "Normal Ready Paused")
	s.edit(`{"paused":false}`)
	expect("Normal Paused Removed", "Normal Progressing Settled", "Normal Ready Serving")
}
