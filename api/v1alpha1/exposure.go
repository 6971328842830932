package v1alpha1

// Exposure is the way in.
type Exposure struct{}

// NetworkPolicy is who may connect.
type NetworkPolicy struct{}
