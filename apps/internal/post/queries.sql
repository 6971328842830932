-- name: Create :one
INSERT INTO posts (author_id, text, entities, mentioned_ids)
VALUES (@author_id, @text, @entities, @mentioned_ids)
RETURNING id;
