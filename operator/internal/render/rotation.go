package render

import (
	"encoding/json"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// annotationRotation is on the site's Secret, so that one write changes the keys and the record of why.
	annotationRotation = "microblog.dev/key-rotation"
	// annotationKeys is on a pod, and stands for the signing keys that it started with.
	annotationKeys = "microblog.dev/signing-keys"

	// keyOverlap outlasts what a key signs: access tokens live 15 minutes and media links 10.
	// Socket.IO session ids end with their pod, and refresh tokens use no key.
	keyOverlap = 20 * time.Minute
)

// RotationStep is how far the replacement of a signing key has come. It is empty when none is under way.
type RotationStep string

// The first key signs and all verify. So that no pod ever meets a token that it cannot
// verify, each step begins only when every pod has the keys of the one before.
const (
	AddingKey    RotationStep = "AddingKey"    // old, new
	PromotingKey RotationStep = "PromotingKey" // new, old
	RetiringKey  RotationStep = "RetiringKey"  // the same, until what old signed has expired
)

// Rotation is the record that the site's Secret keeps of its signing keys.
type Rotation struct {
	// Version is the spec's signingKeyVersion that was last acted on.
	Version int32        `json:"version"`
	Step    RotationStep `json:"step,omitempty"`
	// Keys is a digest of the keys as the step left them.
	Keys string `json:"keys,omitempty"`
	// Until is when RetiringKey ends.
	Until time.Time `json:"until,omitzero"`
}

// RotationOf reads the record. One that is damaged counts as absent, which at worst rotates once more.
func RotationOf(secret *corev1.Secret) Rotation {
	var r Rotation
	if json.Unmarshal([]byte(secret.Annotations[annotationRotation]), &r) != nil {
		return Rotation{}
	}
	return r
}

func (r Rotation) record(meta *metav1.ObjectMeta) {
	encoded, _ := json.Marshal(r) // it fails only for a year past 9999
	metav1.SetMetaDataAnnotation(meta, annotationRotation, string(encoded))
}

// Rotate gives the site's Secret after the next step that is safe now, if any is, given all of the site's pods.
func (s Site) Rotate(secret *corev1.Secret, pods []corev1.Pod, now time.Time, random func() string) *corev1.Secret {
	r, wanted := RotationOf(secret), s.Spec.Settings.SigningKeyVersion
	keys := strings.Split(string(secret.Data[keyJWT]), ",")
	for i, key := range keys {
		keys[i] = strings.TrimSpace(key)
	}

	next := secret.DeepCopy()
	switch last := len(keys) - 1; {
	case r.Step != "" && r.Keys != Digest(secret.Data[keyJWT]):
		// Whoever has edited the keys meanwhile has taken over.
		Rotation{Version: r.Version}.record(&next.ObjectMeta)
		return next
	case !allHaveKeys(pods, Digest(secret.Data[keyJWT])):
		return next
	case r.Step == AddingKey:
		r.Step, keys = PromotingKey, append([]string{keys[last]}, keys[:last]...)
	case r.Step == PromotingKey:
		r.Step, r.Until = RetiringKey, now.Add(keyOverlap).UTC().Truncate(time.Second)
	case r.Version != wanted:
		r, keys = Rotation{Version: wanted, Step: AddingKey}, append(keys, random()+random())
	case r.Step == RetiringKey && now.After(r.Until):
		r, keys = Rotation{Version: r.Version}, keys[:1]
	default:
		return next
	}
	next.Data[keyJWT] = []byte(strings.Join(keys, ","))
	r.Keys = Digest(next.Data[keyJWT])
	r.record(&next.ObjectMeta)
	return next
}

// allHaveKeys counts pods that are stopping, since they still answer. Pods yet to be made
// need no counting: whatever their template, they read the Secret as it is.
func allHaveKeys(pods []corev1.Pod, digest string) bool {
	for _, pod := range pods {
		held, usesKeys := pod.Annotations[annotationKeys]
		if usesKeys && held != digest && pod.Status.Phase != corev1.PodFailed && pod.Status.Phase != corev1.PodSucceeded {
			return false
		}
	}
	return true
}

func (s Site) keysDigest() string { return Digest(s.Secrets[s.SecretName()][keyJWT]) }
