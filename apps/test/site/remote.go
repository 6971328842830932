package site

import "testing"

// Remote gives clients for an API that runs in another process. Such a site has no Platform, Redis or Logs.
func Remote(t testing.TB, url string) *Site { return &Site{URL: url, t: t} }
