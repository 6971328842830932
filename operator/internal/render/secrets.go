package render

import "slices"

// Need is a Secret that the spec refers to.
type Need struct {
	// Field is the path of the reference, for messages.
	Field, Secret string
	// Keys must all be there and hold something.
	Keys []string
	// Vital is true if no pod may be changed without it. Otherwise the site runs without the feature.
	Vital bool
}

// Needs lists the Secrets to load before rendering.
func (s Site) Needs() []Need { return slices.Concat(s.storeNeeds(), s.backupNeeds()) }
