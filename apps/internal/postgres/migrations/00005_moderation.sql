-- +goose Up

-- Entries outlive their users, so user_id is no foreign key.
CREATE TABLE audit_log (
    id         bigint PRIMARY KEY DEFAULT next_id(),
    user_id    bigint NOT NULL,
    action     text NOT NULL,
    data       jsonb NOT NULL,
    request_id text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX audit_log_user ON audit_log (user_id, id);
CREATE INDEX audit_log_data ON audit_log USING gin (data jsonb_path_ops);

-- An entry never changes, and only the retention sweep, which announces itself, may delete one.
-- +goose StatementBegin
CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_setting('microblog.audit_sweep', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'the audit log is append-only';
END
$$;
-- +goose StatementEnd
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();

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
