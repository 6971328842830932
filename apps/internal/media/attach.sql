-- name: Release :exec
UPDATE media SET deleted_at = now() WHERE id = ANY (@ids::bigint[]) AND deleted_at IS NULL;
