package autoscale

import (
	"encoding/base64"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

const apiServiceName = "v1beta1.external.metrics.k8s.io"

// apiService is unstructured because its Go type would bring in the whole aggregator.
type apiService struct{ *unstructured.Unstructured }

func emptyAPIService() apiService {
	a := apiService{&unstructured.Unstructured{}}
	a.SetAPIVersion("apiregistration.k8s.io/v1")
	a.SetKind("APIService")
	a.SetName(apiServiceName)
	return a
}

func (a apiService) pointAt(id Identity) {
	a.SetLabels(map[string]string{render.LabelManagedBy: render.Manager})
	a.SetOwnerReferences([]metav1.OwnerReference{id.Owner})
	a.Object["spec"] = map[string]any{
		"group":                "external.metrics.k8s.io",
		"version":              "v1beta1",
		"groupPriorityMinimum": int64(100),
		"versionPriority":      int64(100),
		"caBundle":             base64.StdEncoding.EncodeToString(id.Chain),
		"service":              map[string]any{"namespace": id.Service.Namespace, "name": id.Service.Name, "port": int64(443)},
	}
}

func (a apiService) service() types.NamespacedName {
	return types.NamespacedName{Namespace: a.spec("service", "namespace"), Name: a.spec("service", "name")}
}

// upToDate is false after a reinstall or a new certificate.
func (a apiService) upToDate(id Identity) bool {
	return a.spec("caBundle") == base64.StdEncoding.EncodeToString(id.Chain) &&
		slices.Contains(a.GetOwnerReferences(), id.Owner)
}

func (a apiService) available() bool {
	conditions, _, _ := unstructured.NestedSlice(a.Object, "status", "conditions")
	return slices.ContainsFunc(conditions, func(c any) bool {
		condition, _ := c.(map[string]any)
		return condition["type"] == "Available" && condition["status"] == "True"
	})
}

func (a apiService) spec(path ...string) string {
	value, _, _ := unstructured.NestedString(a.Object, append([]string{"spec"}, path...)...)
	return value
}
