//go:build e2e

package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestTheWebClientIsServedWithTheSitesNameAndColour(t *testing.T) {
	t.Parallel()
	site := newSite(t, `{api: {replicas: 1}, gateway: {replicas: 1}, settings: {siteName: Tea & Co, accentColor: "#C2410C"}}`)
	client, err := site.Connect(t.Context())
	check(t, err)

	var page, script string
	check(t, client.Do(t.Context(), http.MethodGet, "/explore", nil, &page))
	for _, part := range []string{"<title>Tea &amp; Co</title>", "--brand:#c2410c"} {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %s:\n%s", part, page)
		}
	}
	asset := regexp.MustCompile(`/assets/[\w.-]+\.js`).FindString(page)
	if asset == "" {
		t.Fatalf("the page loads no script:\n%s", page)
	}
	check(t, client.Do(t.Context(), http.MethodGet, asset, nil, &script))
	if script == "" || script == page {
		t.Errorf("%s is no script: %.200s", asset, script)
	}
}
