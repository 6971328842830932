#!/bin/sh
set -eu
umask 077
cd "$TMPDIR"

echo "\"microblog\" \"$POSTGRES_PASSWORD\"" >users.txt

# Two pools, as during a rollout, still fit in PostgreSQL's 100 connections.
cat >pgbouncer.ini <<END
[databases]
microblog = host=$POSTGRES_HOST port=$POSTGRES_PORT

[pgbouncer]
listen_addr = *
listen_port = $LISTEN_PORT
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 40
max_client_conn = 5000
query_wait_timeout = 10
server_connect_timeout = 5
server_login_retry = 1
dns_nxdomain_ttl = 1
ignore_startup_parameters = extra_float_digits
log_connections = 0
log_disconnections = 0
log_stats = 0
END

# SIGINT lets transactions finish in every version; SIGTERM does not. The pause
# is for the pod to leave its Service first.
trap 'sleep 5; kill -INT $!; wait $!; exit $?' TERM INT
pgbouncer pgbouncer.ini &
wait $!
