-- name: Unverified :one
SELECT handle, email FROM users WHERE id = @id AND email_verified_at IS NULL AND deleted_at IS NULL;

-- name: AddVerification :exec
INSERT INTO verification_tokens (hash, user_id, expires_at) VALUES (@hash, @user_id, now() + @lifetime::interval);

-- Using one of a user's tokens uses them all.
-- name: UseVerification :one
DELETE FROM verification_tokens
WHERE user_id = (SELECT t.user_id FROM verification_tokens t WHERE t.hash = @hash AND t.expires_at > now())
RETURNING user_id;
