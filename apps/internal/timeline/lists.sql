-- name: ByAuthor :many
SELECT id FROM posts WHERE author_id = @author AND id < @before AND deleted_at IS NULL ORDER BY id DESC LIMIT @n;
