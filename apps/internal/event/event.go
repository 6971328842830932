// Package event lists what the outbox carries from a write to the worker.
//
// Rows outlive releases: a kind's name and JSON fields may be added to, but never changed.
package event

import "github.com/microblog-platform/microblog/apps/internal/snowflake"

// Event is a fact that has been committed.
type Event interface{ Kind() string }

// PostCreated is raised for posts, replies, quotes and reposts.
type PostCreated struct {
	Post   snowflake.ID `json:"post"`
	Author snowflake.ID `json:"author"`
}

// Kind implements Event.
func (PostCreated) Kind() string { return "post.created" }
