package render

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

const (
	fieldPostgres = "spec.postgres.external"
	fieldRedis    = "spec.redis.external"
	fieldMedia    = "spec.media.external"
)

// ErrMissing ends the message about a Secret, or a key of one, that is not there.
var ErrMissing = errors.New("add it, or correct the name")

// Hosts and database names go into URLs and PgBouncer's file as they are.
var plainName = regexp.MustCompile(`^[\w.-]+$`)

func (s Site) storeNeeds() []Need {
	var needs []Need
	if external := s.Spec.Postgres.External; external != nil {
		needs = append(needs, Need{Field: fieldPostgres + ".secretName", Secret: external.SecretName, Keys: []string{"host", "dbname", "password"}, Vital: true})
	}
	if external := s.Spec.Redis.External; external != nil {
		needs = append(needs, Need{Field: fieldRedis + ".secretName", Secret: external.SecretName, Vital: true})
		if external.CacheSecretName != "" {
			needs = append(needs, Need{Field: fieldRedis + ".cacheSecretName", Secret: external.CacheSecretName, Vital: true})
		}
	}
	if bucket := s.Spec.Media.External; bucket != nil && bucket.SecretName != "" {
		needs = append(needs, Need{Field: fieldMedia + ".secretName", Secret: bucket.SecretName, Keys: []string{v1alpha1.BucketAccessKey, v1alpha1.BucketSecretKey}})
	}
	for _, a := range s.authorities() {
		needs = append(needs, Need{Field: a.field, Secret: a.source.Name, Keys: []string{a.source.Key}, Vital: !strings.HasPrefix(a.file, bucketCAs)})
	}
	return needs
}

// CheckPostgres says why the Secrets of an external database cannot be used. It quotes no value.
func (s Site) CheckPostgres() error {
	external := s.Spec.Postgres.External
	if external == nil {
		return nil
	}
	secret := secretCheck{s, fieldPostgres + ".secretName", external.SecretName}
	return cmp.Or(
		secret.has("host"), secret.has("dbname"), secret.has("username", "user"), secret.has("password"),
		secret.address(), secret.login(),
		secret.must(plainName.MatchString(s.postgresAt(Postgres).database), "dbname", "hold only letters, digits and ._-"),
		s.checkCA(fieldPostgres, external.CA),
	)
}

// CheckBucketKeys does the same for an external bucket of media.
func (s Site) CheckBucketKeys() error {
	bucket := s.Spec.Media.External
	if bucket == nil {
		return nil
	}
	var err error
	if secret := (secretCheck{s, fieldMedia + ".secretName", bucket.SecretName}); secret.name != "" {
		err = cmp.Or(secret.has(v1alpha1.BucketAccessKey), secret.has(v1alpha1.BucketSecretKey))
	}
	return cmp.Or(err, s.checkCA(fieldMedia, bucket.CA))
}

func (s Site) checkCA(field string, ca *v1alpha1.SecretKey) error {
	if ca == nil {
		return nil
	}
	secret := secretCheck{s, field + ".ca", ca.Name}
	return cmp.Or(secret.has(ca.Key), secret.must(x509.NewCertPool().AppendCertsFromPEM(s.Secrets[ca.Name][ca.Key]), ca.Key, "hold a certificate in PEM"))
}

// secretCheck examines the Secret that a field names.
type secretCheck struct {
	site        Site
	field, name string
}

func (c secretCheck) has(oneOf ...string) error {
	if c.site.find(c.name, oneOf...).key != "" {
		return nil
	}
	return fmt.Errorf("%s: Secret %s must exist and hold the key %s; %w", c.field, c.name, strings.Join(oneOf, " or "), ErrMissing)
}

func (c secretCheck) must(holds bool, key, what string) error {
	if holds {
		return nil
	}
	return fmt.Errorf("%s: key %s of Secret %s must %s", c.field, key, c.name, what)
}

func (c secretCheck) address() error {
	host, port := c.site.hostAndPort(c.name, 1)
	number, err := strconv.ParseUint(port, 10, 16)
	return cmp.Or(
		c.must(plainName.MatchString(host) || net.ParseIP(host) != nil, "host", "be one host's name or IP address, with no scheme or port"),
		c.must(err == nil && number > 0, "port", "be a number from 1 to 65535"),
	)
}

func (c secretCheck) login() error {
	var err error
	for _, key := range []string{"username", "user", "password"} {
		err = cmp.Or(err, c.must(!strings.ContainsFunc(c.site.value(secretKey{c.name, key}), unicode.IsControl), key, "be one line of text"))
	}
	return err
}
