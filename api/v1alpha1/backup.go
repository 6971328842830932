package v1alpha1

// Backup is where and when.
type Backup struct{}

// Restore is where from.
type Restore struct{}

// BackupStatus is what has been backed up and restored.
type BackupStatus struct{}
