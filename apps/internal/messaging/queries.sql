-- name: TODO :exec
SELECT 1;
