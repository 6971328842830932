package v1alpha1

import "k8s.io/apimachinery/pkg/api/resource"

// StoreSpec describes a server that the operator runs for the site.
type StoreSpec struct {
	PodOptions `json:",inline"`

	// Image is any image with the server and sh on its PATH.
	// Defaults to the image that the operator was installed with.
	// +optional
	Image Image `json:"image,omitempty"`
}

// PostgresSpec describes a single PostgreSQL server, version 15 or later.
type PostgresSpec struct {
	StoreSpec `json:",inline"`

	// Storage describes the claim NAME-postgres, which outlives the resource.
	// +optional
	// +kubebuilder:default={}
	Storage Storage `json:"storage,omitzero"`
}

// Storage describes a PersistentVolumeClaim.
//
// +kubebuilder:validation:XValidation:rule="has(self.storageClassName) == has(oldSelf.storageClassName) && (!has(self.storageClassName) || self.storageClassName == oldSelf.storageClassName)",fieldPath=".storageClassName",message="cannot change, because a claim keeps its class"
type Storage struct {
	// Size can grow, if the storage class allows expansion, but never shrink.
	// +optional
	// +kubebuilder:default="10Gi"
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="type(self) == string && !quantity(self).isLessThan(quantity('256Mi'))",message="must have a unit and be at least 256Mi, such as 10Gi"
	// +kubebuilder:validation:XValidation:rule="type(self) != string || !quantity(self).isLessThan(quantity(oldSelf))",message="cannot shrink"
	Size *resource.Quantity `json:"size,omitempty"`

	// StorageClassName defaults to the cluster's default class. It cannot change.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$`
	StorageClassName *string `json:"storageClassName,omitempty"`
}

// RedisSpec describes the Redis that the operator runs, or one that it does not.
type RedisSpec struct {
	StoreSpec `json:",inline"`
}
