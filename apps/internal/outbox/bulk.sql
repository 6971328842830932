-- name: AddAll :exec
INSERT INTO outbox (queue, kind, payload, request_id, trace)
SELECT @queue::text, @kind::text, jsonb_array_elements(@payloads::jsonb), @request_id::text, @trace::text;
