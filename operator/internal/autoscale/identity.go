package autoscale

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,resourceNames=microblog-operator,verbs=get
// +kubebuilder:rbac:namespace=microblog-system,groups="",resources=secrets,verbs=get;create

const (
	clusterRole = "microblog-operator"
	// The certificate is trusted by one APIService only and its CA's key is thrown
	// away, so an expiry would protect nothing and one day stop all scaling.
	certificateLife = 100 * 365 * 24 * time.Hour
)

// Identity is what all of the operator's replicas present to the API server.
type Identity struct {
	// Service leads to the replicas' metrics servers, on port 443.
	Service types.NamespacedName
	// Chain is the serving certificate followed by its CA, and Key its key, in PEM.
	Chain, Key []byte
	// Owner is the chart's ClusterRole, so that uninstalling removes what was made at run time.
	Owner metav1.OwnerReference
}

// LoadIdentity reads the certificate from its Secret, which the first replica to start creates.
func LoadIdentity(ctx context.Context, c client.Client, service types.NamespacedName) (Identity, error) {
	var role rbacv1.ClusterRole
	if err := c.Get(ctx, client.ObjectKey{Name: clusterRole}, &role); err != nil {
		return Identity{}, fmt.Errorf("read the operator's ClusterRole: %w", err)
	}
	id := Identity{
		Service: service,
		Owner:   metav1.OwnerReference{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: "ClusterRole", Name: role.Name, UID: role.UID},
	}

	chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{
		Host:   service.Name + "." + service.Namespace + ".svc",
		MaxAge: certificateLife,
	})
	if err != nil {
		return Identity{}, fmt.Errorf("generate a certificate: %w", err)
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: service.Namespace, Name: service.Name + "-tls", OwnerReferences: []metav1.OwnerReference{id.Owner}},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key},
	}
	err = c.Create(ctx, secret)
	if apierrors.IsAlreadyExists(err) {
		err = c.Get(ctx, client.ObjectKeyFromObject(secret), secret)
	}
	if err != nil {
		return Identity{}, fmt.Errorf("share the certificate: %w", err)
	}
	id.Chain, id.Key = secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey]
	return id, nil
}
