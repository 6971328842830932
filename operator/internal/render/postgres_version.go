package render

import (
	"regexp"
	"strings"
)

// Annotations of the database's claim, so that they outlive the resource as its data does.
const (
	// AnnotationPostgresImage is the last image that served the data.
	AnnotationPostgresImage = "microblog.dev/postgres-image"
	// AnnotationPostgresMajor is the major version that wrote it, if that is known.
	AnnotationPostgresMajor = "microblog.dev/postgres-major"
)

var (
	majorInsideTag = regexp.MustCompile(`(?:^|[-_.])pg(\d\d)(?:$|[-_.])`)
	majorStartsTag = regexp.MustCompile(`^([12]\d)(?:$|[-_.]|beta|rc)`)
	majorInBanner  = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)
)

// MajorInTag reads tags such as 17, 17.2-alpine and 2.14-pg17. It gives "" for any other.
func MajorInTag(image string) string {
	name, _, _ := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	if major := submatch(majorInsideTag, tag); major != "" {
		return major
	}
	return submatch(majorStartsTag, tag)
}

// MajorInReport reads the termination message of PostgreSQL's VersionJob.
func MajorInReport(message string) string { return submatch(majorInBanner, message) }

func submatch(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
