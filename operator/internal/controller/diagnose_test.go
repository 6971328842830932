package controller_test

import (
	"errors"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/testcluster"
)

const fullQuota = `pods "demo-x7k2p" is forbidden: exceeded quota: team, requested: pods=1, used: pods=9, limited: pods=9`

// warn records an Event about obj, as its controller would.
func (s *site) warn(obj client.Object, reason, message string) {
	s.Helper()
	s.must(cluster.Admin.Create(s.Context(), &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: s.Namespace, GenerateName: "event-"},
		InvolvedObject: corev1.ObjectReference{Namespace: s.Namespace, Name: obj.GetName(), UID: obj.GetUID()},
		Type:           corev1.EventTypeWarning, Reason: reason, Message: message,
	}))
}

// expectRest checks that another pass writes nothing and is in no hurry for the next.
func (s *site) expectRest() {
	s.Helper()
	s.writes = nil
	s.reconcile()
	if len(s.writes) > 0 || s.result.RequeueAfter.Seconds() < 10 {
		s.Errorf("wrote %v, and asked for a pass in %s", s.writes, s.result.RequeueAfter)
	}
}

func TestAStuckPodIsNamedWithItsCauseAndTheNextStep(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.setReady("demo-api", 0)
	s.runPod(get[appsv1.Deployment](s, "demo-api").Spec.Template, corev1.ContainerState{})
	waiting := func(reason, message string) corev1.ContainerState {
		return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
	}
	exited := func(reason string, code int32) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: reason, ExitCode: code}}
	}
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}

	for _, c := range []struct {
		init      bool
		container corev1.ContainerStatus
		words     []string
	}{
		{true, corev1.ContainerStatus{Image: "agent:9", State: waiting("ErrImagePull", "")}, []string{"ImagePullFailed", "agent:9", "imagePullSecrets"}},
		{false, corev1.ContainerStatus{State: waiting("CreateContainerConfigError", `secret "smtp" not found`)}, []string{"SecretMissing", `"smtp"`, "describe pod pod-api"}},
		{false, corev1.ContainerStatus{State: waiting("CrashLoopBackOff", ""), LastTerminationState: exited("Error", 2), RestartCount: 1}, []string{"CrashLoop", "code 2", "logs pod-api -c api --previous"}},
		{false, corev1.ContainerStatus{State: running, LastTerminationState: exited("OOMKilled", 137), RestartCount: 3}, []string{"CrashLoop", "out of memory", "spec.api.resources"}},
	} {
		pod := get[corev1.Pod](s, "pod-api")
		c.container.Name = "api"
		pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses = nil, []corev1.ContainerStatus{c.container}
		if c.init {
			c.container.Name = "agent"
			pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses = []corev1.ContainerStatus{c.container}, nil
		}
		s.must(cluster.Admin.Status().Update(t.Context(), pod))
		s.reconcile()
		s.expect("Degraded", "True", c.words...)
		for _, condition := range []string{"APIReady", "Ready", "Progressing"} {
			s.expect(condition, "False", c.words...)
		}
		s.expectRest()
	}
}

func TestAClaimIsAtFaultOnlyOnceItCannotBeBound(t *testing.T) {
	s := newSite(t, v1alpha1.MicroblogSpec{Postgres: v1alpha1.PostgresSpec{Storage: v1alpha1.Storage{StorageClassName: new("fats")}}})
	s.reconcile()
	s.expect("Degraded", "False")
	s.expect("Progressing", "True")

	s.rollOutAllBut("demo-postgres")
	s.warn(get[corev1.PersistentVolumeClaim](s, "demo-postgres"), "ProvisioningFailed", `storageclass "fats" not found`)
	s.reconcile()
	words := []string{"ClaimUnbound", "storage class fats", "describe pvc demo-postgres"}
	s.expect("Degraded", "True", words...)
	for _, condition := range []string{"PostgresReady", "Ready", "Progressing"} {
		s.expect(condition, "False", words...)
	}
	s.expectRest()
}

func (s *site) rollOutAllBut(statefulSet string) {
	s.setReady("demo-pgbouncer", *get[appsv1.Deployment](s, "demo-pgbouncer").Spec.Replicas)
	s.setReady("demo-redis", 1)
	for _, store := range []string{"demo-postgres", "demo-media"} {
		if store != statefulSet {
			s.setStoreReady(store, 1)
		}
	}
}

func TestAQuotaThatRefusesPodsIsNamedForEachKindOfOwner(t *testing.T) {
	s := newSite(t, v1alpha1.MicroblogSpec{})
	words := []string{"QuotaExceeded", "limited: pods=9", "describe resourcequota"}
	s.reconcile()
	s.warn(get[appsv1.StatefulSet](s, "demo-postgres"), "FailedCreate", "create Pod demo-postgres-0 in StatefulSet demo-postgres failed error: "+fullQuota)
	s.reconcile()
	s.expect("PostgresReady", "False", words...)
	s.expect("Ready", "False", "StatefulSet demo-postgres")

	s.rollOut()
	s.warn(s.job(), "FailedCreate", "Error creating: "+fullQuota)
	s.reconcile()
	s.expect("Migrated", "False", words...)
	s.expect("Progressing", "False", "Job demo-migrate")
	s.expectRest()

	s.finishMigration("Complete")
	s.rollOut()
	worker := get[appsv1.Deployment](s, "demo-worker")
	worker.Status.ReadyReplicas = 0
	worker.Status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentReplicaFailure, Status: "True", Reason: "FailedCreate", Message: fullQuota}}
	s.must(cluster.Admin.Status().Update(t.Context(), worker))
	s.reconcile()
	s.expect("WorkerReady", "False", words...)
	s.expect("Degraded", "True", "Deployment demo-worker")
	s.expect("Ready", "True")
	for _, c := range s.Status.Conditions {
		if strings.Contains(c.Message, "x7k2p") {
			t.Errorf("%s holds a name that differs with each attempt: %s", c.Type, c.Message)
		}
	}
}

func TestAQuotaThatRefusesAnObjectIsAConditionAndNoError(t *testing.T) {
	s := newSite(t, v1alpha1.MicroblogSpec{})
	none := corev1.ResourceList{"count/statefulsets.apps": resource.MustParse("0")}
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: "team"}, Spec: corev1.ResourceQuotaSpec{Hard: none}}
	s.must(cluster.Admin.Create(t.Context(), quota))
	quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none}
	s.must(cluster.Admin.Status().Update(t.Context(), quota))
	testcluster.Eventually(t, s.refusedByQuota)

	s.reconcile()
	words := []string{"QuotaExceeded", "StatefulSet demo-postgres", "describe resourcequota"}
	s.expect("Degraded", "True", words...)
	s.expect("PostgresReady", "False", words...)
	s.expect("Ready", "False", words...)
}

// refusedByQuota shows that the API server's admission has seen the quota.
func (s *site) refusedByQuota() error {
	output, _ := cluster.Kubectl(`{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"name":"trial"},"spec":{"selector":{"matchLabels":{"a":"b"}},`+
		`"template":{"metadata":{"labels":{"a":"b"}},"spec":{"containers":[{"name":"a","image":"a"}]}}}}`, "-n", s.Namespace, "create", "--dry-run=server", "-f", "-")
	if !strings.Contains(output, "exceeded quota") {
		return errors.New(output)
	}
	return nil
}
