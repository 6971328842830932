-- name: Accept :execrows
UPDATE follows SET active = true WHERE follower_id = @follower AND followee_id = @followee AND NOT active;

-- name: Decline :execrows
DELETE FROM follows WHERE follower_id = @follower AND followee_id = @followee AND NOT active;

-- name: AcceptAll :many
UPDATE follows SET active = true WHERE followee_id = @followee AND NOT active RETURNING follower_id;
