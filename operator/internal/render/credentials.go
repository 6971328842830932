package render

import (
	"crypto/tls"
	"fmt"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	keyPostgresPassword = "postgres-password"
	keyRedisPassword    = "redis-password"
	keyJWT              = "jwt-keys"
	keyMediaAccess      = "media-access-key"
	keyMediaSecret      = "media-secret-key"
	keyMediaLock        = "media-grpc.pem"
	keySalt             = "digest-salt"
)

// Passwords are spliced into URLs, SQL and configuration files, so they are
// held to the characters that need no quoting in any of them.
var plainPassword = regexp.MustCompile(`^[A-Za-z0-9._~-]+$`)

// SecretName names the Secret that holds the site's passwords and signing keys.
func (s Site) SecretName() string { return s.Name + "-credentials" }

// Secret draws new credentials from random, which must give at least 16 characters a call.
func (s Site) Secret(random func() string) (*corev1.Secret, error) {
	lock, err := lockCertificate(random())
	if err != nil {
		return nil, fmt.Errorf("make a certificate: %w", err)
	}
	meta := s.kept(s.SecretName())
	Rotation{Version: s.Spec.Settings.SigningKeyVersion}.record(&meta)
	return &corev1.Secret{
		ObjectMeta: meta,
		Data: map[string][]byte{
			keyPostgresPassword: []byte(random()),
			keyRedisPassword:    []byte(random()),
			keyJWT:              []byte(random() + random()),
			keyMediaAccess:      []byte(random()),
			keyMediaSecret:      []byte(random() + random()),
			keyMediaLock:        lock,
			keySalt:             []byte(random()),
		},
	}, nil
}

// CheckCredentials names the first key that pods could not use, never its value.
func (s Site) CheckCredentials() error {
	for _, key := range []string{keyPostgresPassword, keyRedisPassword, keyMediaAccess, keyMediaSecret} {
		if !plainPassword.Match(s.Secrets[s.SecretName()][key]) {
			return fmt.Errorf("key %s of Secret %s must be set, and hold only letters, digits and ._~- with no line break", key, s.SecretName())
		}
	}
	for key := range strings.SplitSeq(string(s.Secrets[s.SecretName()][keyJWT]), ",") {
		if len(strings.TrimSpace(key)) < 32 {
			return fmt.Errorf("key %s of Secret %s must hold comma-separated keys of at least 32 characters", keyJWT, s.SecretName())
		}
	}
	// SeaweedFS would leave its gRPC port open if it could not load this.
	if _, err := tls.X509KeyPair(s.Secrets[s.SecretName()][keyMediaLock], s.Secrets[s.SecretName()][keyMediaLock]); err != nil {
		return fmt.Errorf("key %s of Secret %s must hold a certificate and its key; remove it to have one generated", keyMediaLock, s.SecretName())
	}
	return nil
}

func (s Site) secretEnv(name, key string) corev1.EnvVar {
	return fromSecret(name, s.SecretName(), key)
}

func fromSecret(name, secret, key string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: secret},
			Key:                  key,
		},
	}}
}
