package v1alpha1

// Monitoring is what to make.
type Monitoring struct{}
