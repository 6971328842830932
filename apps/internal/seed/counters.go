package seed

import (
	"context"
	"fmt"
)

// counters counts the rows that were written, so it is exact whatever the steps
// before it did. The salt in the password hash singles out the generated accounts.
func (w writer) counters(ctx context.Context) error {
	const count = `
		INSERT INTO user_counters (user_id, followers, following, posts)
		SELECT u.id, coalesce(followers.n, 0), coalesce(following.n, 0), coalesce(posted.n, 0)
		FROM users u
		LEFT JOIN (SELECT followee_id AS id, count(*) AS n FROM follows WHERE active GROUP BY 1) followers USING (id)
		LEFT JOIN (SELECT follower_id AS id, count(*) AS n FROM follows WHERE active GROUP BY 1) following USING (id)
		LEFT JOIN (SELECT author_id AS id, count(*) AS n FROM posts WHERE deleted_at IS NULL GROUP BY 1) posted USING (id)
		WHERE u.password_hash = $1`
	w.progress("counters", 0, 1)
	if _, err := w.tx.Exec(ctx, count, w.passwordHash); err != nil {
		return fmt.Errorf("count: %w", err)
	}
	w.progress("counters", 1, 1)
	return w.analyse(ctx, "user_counters")
}
