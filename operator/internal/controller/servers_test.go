package controller_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/probe"
)

func (s *site) expectScale(deployment string, replicas int32, hpa bool) {
	s.Helper()
	s.reconcile()
	got, has := *get[appsv1.Deployment](s, deployment).Spec.Replicas, s.exists(deployment, &autoscalingv2.HorizontalPodAutoscaler{})
	if got != replicas || has != hpa {
		s.Fatalf("%s has %d replicas and HPA %t, want %d and %t", deployment, got, has, replicas, hpa)
	}
}

func TestServersKeepTheirCountFromFixedToAutoscaledAndBack(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{API: v1alpha1.ServerSpec{Replicas: 4}, Gateway: v1alpha1.ServerSpec{Replicas: 4}})
	for _, component := range []string{"api", "gateway"} {
		name := "demo-" + component
		s.expectScale(name, 4, false)
		s.edit(`{"` + component + `":{"replicas":null,"autoscaling":{}}}`)
		s.expectScale(name, 4, true)

		metric := get[autoscalingv2.HorizontalPodAutoscaler](s, name).Spec.Metrics[0]
		if component == "api" {
			container := get[appsv1.Deployment](s, name).Spec.Template.Spec.Containers[0].Name
			if cpu := metric.ContainerResource; cpu.Name != "cpu" || cpu.Container != container || cpu.Target.AverageValue.String() != "500m" {
				t.Errorf("the API scales on %v", cpu)
			}
		} else if e := metric.External; e.Metric.Name != "microblog-gateway-connections" || e.Target.AverageValue.Value() != 5000 {
			t.Errorf("the gateway scales on %v", e)
		}

		s.patch(get[appsv1.Deployment](s, name), `{"spec":{"replicas":6}}`)
		s.edit(`{"` + component + `":{"resources":{"requests":{"cpu":"1"}}}}`)
		s.expectScale(name, 6, true)
		s.expectNoScalingWrites()
		s.edit(`{"` + component + `":{"replicas":6,"autoscaling":null}}`)
		s.expectScale(name, 6, false)
	}
}

func TestWithoutTheSlotTheOperatorScalesTheGatewayOnConnections(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	var each atomic.Int64
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, "# TYPE microblog_gateway_connections gauge\nmicroblog_gateway_connections_total 9\nmicroblog_gateway_connections %d\n", each.Load())
	}))
	t.Cleanup(gateway.Close)
	s.reconciler.Probe = probe.New(func(ctx context.Context, network, address string) (net.Conn, error) {
		if address != "192.0.2.1:9090" && address != "192.0.2.2:9090" {
			return nil, syscall.ECONNREFUSED
		}
		return (&net.Dialer{}).DialContext(ctx, network, gateway.Listener.Addr().String())
	})
	template := get[appsv1.Deployment](s, "demo-gateway").Spec.Template
	run := func(ip string, ready corev1.ConditionStatus) *corev1.Pod {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: "gateway-" + strings.ReplaceAll(ip, ".", "-"), Labels: template.Labels}, Spec: *template.Spec.DeepCopy()}
		s.must(cluster.Admin.Create(s.Context(), pod))
		pod.Status = corev1.PodStatus{PodIP: ip, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}}}
		s.must(cluster.Admin.Status().Update(s.Context(), pod))
		return pod
	}
	run("192.0.2.1", "True")
	run("192.0.2.2", "True")
	run("192.0.2.3", "False")

	s.autoMode = v1alpha1.ScalingDirect
	each.Store(240)
	s.edit(`{"gateway":{"autoscaling":{"target":100,"scaleDownWindowSeconds":0}}}`)
	s.expectScale("demo-gateway", 5, false)
	if s.Status.Autoscaling.Gateway != v1alpha1.ScalingDirect {
		t.Errorf("the status is %+v", s.Status.Autoscaling)
	}

	each.Store(0)
	silent := run("192.0.2.4", "True")
	s.expectScale("demo-gateway", 5, false)
	s.expectScalingMessage("port 9090")
	s.must(cluster.Admin.Delete(s.Context(), silent))
	s.expectScale("demo-gateway", 2, false)
}
