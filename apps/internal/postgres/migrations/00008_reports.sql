-- +goose Up

-- A report outlives its target, so target_id is no foreign key.
CREATE TABLE reports (
    id          bigint PRIMARY KEY DEFAULT next_id(),
    reporter_id bigint NOT NULL REFERENCES users,
    target_type text NOT NULL CHECK (target_type IN ('post', 'user')),
    target_id   bigint NOT NULL,
    accused_id  bigint NOT NULL REFERENCES users, -- the user, or the post's author
    reason      text NOT NULL,
    snapshot    jsonb NOT NULL, -- what the target said when it was first reported
    created_at  timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX reports_once ON reports (reporter_id, target_type, target_id);
CREATE INDEX reports_accused ON reports (accused_id, id);
