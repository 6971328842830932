package testbed

import (
	"crypto/rand"
	"testing"
)

// Bucket returns the settings, as NAME=value pairs, of an empty place in a real S3 service.
// Tests share one bucket under different prefixes, since each bucket costs SeaweedFS several volumes.
func Bucket(t testing.TB) []string {
	t.Helper()
	s := sharedServers(t)
	check(t, s.needSeaweed())
	return []string{
		"MICROBLOG_S3_ENDPOINT=" + s.seaweed.URL(),
		"MICROBLOG_S3_BUCKET=media",
		"MICROBLOG_S3_PREFIX=" + rand.Text(),
		"MICROBLOG_S3_ACCESS_KEY=" + s.seaweed.AccessKey,
		"MICROBLOG_S3_SECRET_KEY=" + s.seaweed.SecretKey,
	}
}
