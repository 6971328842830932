#!/bin/sh
set -eu

# Read from standard input, so that the password is on no command line. Queues
# have no expiry, so volatile-lru evicts caches and never them.
exec redis-server - <<END
port $LISTEN_PORT
requirepass "$REDISCLI_AUTH"
dir /tmp
save ""
maxmemory $MAX_MEMORY
maxmemory-policy volatile-lru
END
