package realtime

import "github.com/microblog-platform/microblog/apps/internal/snowflake"

// PostChanged tells the gateways in a PostRoom to read the post again. Clients never see it.
const PostChanged = "post.changed"

// FollowUpdate tells a user of a step in a follow that another took. Its payload is FollowStep.
const FollowUpdate = "follow.update"

// FollowStep says who did what.
type FollowStep struct {
	Type    string       `json:"type"`
	ActorID snowflake.ID `json:"actorId"`
}
