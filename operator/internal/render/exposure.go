package render

import "strings"

// PublicURL is where people reach the site, or empty.
func (s Site) PublicURL() string { return strings.TrimSuffix(s.Spec.PublicURL, "/") }
