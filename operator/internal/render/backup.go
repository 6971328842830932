package render

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
	_ "time/tzdata" // Schedules must read the same in whatever image the operator runs.

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// BackupCronJob is also the template for backups on demand, so it exists, suspended, even when
// it has nothing to schedule. image is the workload image that the site runs.
func (s Site) BackupCronJob(image string) *batchv1.CronJob {
	spec := s.Spec.Backup
	pod := s.archivePod(Backup, image, spec.Bucket, nil, s.secretEnv("MICROBLOG_JWT_KEYS", keyJWT),
		setting("BACKUP_KEEP", spec.Keep), setting("BACKUP_NAME", s.Namespace+"/"+s.Name))
	s.takeTurns(&pod.Spec, Backup)

	job := batchv1.JobSpec{Template: pod, BackoffLimit: new(int32(1))}
	if spec.Deadline != nil {
		job.ActiveDeadlineSeconds = new(int64(spec.Deadline.Seconds()))
	}
	scheduled := spec.Schedule != "" && s.BackupObstacle() == nil
	cronJob := &batchv1.CronJob{ObjectMeta: s.owned(Backup), Spec: batchv1.CronJobSpec{
		Schedule:                   "@yearly",
		TimeZone:                   new("Etc/UTC"),
		Suspend:                    new(!scheduled),
		ConcurrencyPolicy:          batchv1.ForbidConcurrent,
		SuccessfulJobsHistoryLimit: new(int32(3)),
		FailedJobsHistoryLimit:     new(int32(3)),
		JobTemplate:                batchv1.JobTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: s.labels(Backup)}, Spec: job},
	}}
	if scheduled {
		cronJob.Spec.Schedule, cronJob.Spec.TimeZone = strings.Join(strings.Fields(string(spec.Schedule)), " "), new(s.backupZone())
	}
	return cronJob
}

// BackupObstacle says why spec.backup cannot be followed, or is nil.
func (s Site) BackupObstacle() *Obstacle {
	if s.isMediaStore(s.Spec.Backup.Bucket) {
		return &Obstacle{"BucketNotOutside", "spec.backup.bucket is the site's own media store, so the backups would be lost with the site. Name a bucket outside it."}
	}
	if s.Spec.Backup.Schedule != "" {
		if _, err := s.NextBackup(s.CreationTimestamp.Time); err != nil {
			return &Obstacle{"InvalidSchedule", err.Error() + ". No backup is scheduled until that is corrected."}
		}
	}
	return s.missingSecret("spec.backup.")
}

// NextBackup is the first time that the schedule names after the given one, in the schedule's zone.
func (s Site) NextBackup(after time.Time) (time.Time, error) {
	zone, err := time.LoadLocation(s.backupZone())
	if err != nil {
		return time.Time{}, fmt.Errorf("spec.backup.timeZone: %w", err)
	}
	schedule, err := cron.ParseStandard(string(s.Spec.Backup.Schedule))
	if err != nil {
		return time.Time{}, fmt.Errorf("spec.backup.schedule: %w", err)
	}
	next := schedule.Next(after.In(zone))
	if next.IsZero() {
		return next, errors.New("spec.backup.schedule: it names a day that never comes")
	}
	return next, nil
}

func (s Site) backupZone() string { return cmp.Or(s.Spec.Backup.TimeZone, "Etc/UTC") }

// isMediaStore knows the site's SeaweedFS by the names of its Service, and an external store by its host and bucket.
func (s Site) isMediaStore(bucket v1alpha1.Bucket) bool {
	host, port := endpointHost(bucket.Endpoint)
	if media := s.Spec.Media.External; media != nil {
		mediaHost, mediaPort := endpointHost(media.Endpoint)
		return host == mediaHost && port == mediaPort && bucket.Bucket == media.Bucket
	}
	qualified := s.NameOf(Media) + "." + s.Namespace
	return host == s.NameOf(Media) || host == qualified || strings.HasPrefix(host+".", qualified+".svc.")
}

// endpointHost gives no port for the usual ones.
func endpointHost(endpoint v1alpha1.Origin) (host, port string) {
	address, err := url.Parse(string(endpoint))
	if err != nil {
		return string(endpoint), ""
	}
	if port = address.Port(); port == "80" || port == "443" {
		port = ""
	}
	return strings.TrimSuffix(strings.ToLower(address.Hostname()), "."), port
}
