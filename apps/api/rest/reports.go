package rest

import (
	"context"
	"net/http"

	"github.com/microblog-platform/microblog/apps/internal/moderation"
	"github.com/microblog-platform/microblog/apps/internal/ratelimit"
)

func (s *server) reportRoutes() {
	handle(s, op{id: "report", route: "POST /reports", tag: "Reports", limit: ratelimit.Report, status: http.StatusCreated,
		summary: "Report a post or a user to the moderators"}, s.report)
}

type newReport struct {
	TargetType moderation.TargetType `json:"targetType" enum:"post,user"`
	TargetID   string                `json:"targetId" doc:"A post that you can see, or a user, even across a block."`
	Reason     string                `json:"reason" doc:"Up to 1,000 characters. It replaces that of your earlier report of the same target."`
}

func (s *server) report(ctx context.Context, c caller, in *struct{ Body newReport }) (moderation.Report, error) {
	target, err := bodyID("targetId", &in.Body.TargetID)
	if err != nil {
		return moderation.Report{}, err
	}
	return s.Moderation.Report(ctx, c.User, in.Body.TargetType, target, in.Body.Reason)
}
