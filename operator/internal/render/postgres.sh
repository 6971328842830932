#!/bin/sh
set -eu

# Runs one statement a line while no server is listening. A failed statement is
# not logged, since it may hold the password.
sql() {
  postgres --single -D "$1" -c exit_on_error=on -c log_min_error_statement=panic postgres >/dev/null
}

# The rename makes this all or nothing, however the first start is interrupted.
if [ ! -d "$PGDATA" ]; then
  rm -rf "$PGDATA.new"
  initdb -D "$PGDATA.new" --username=postgres --auth=reject --encoding=UTF8 --locale=C.UTF-8 --data-checksums --no-instructions
  sql "$PGDATA.new" <<END
CREATE ROLE microblog LOGIN
CREATE DATABASE microblog OWNER microblog
END
  mv "$PGDATA.new" "$PGDATA"
fi

# fsGroup may have opened the folder to the group, which PostgreSQL refuses.
chmod 0700 "$PGDATA"

# Setting the password at every start keeps the data usable with a new Secret.
sql "$PGDATA" <<END
ALTER ROLE microblog PASSWORD '$POSTGRES_PASSWORD'
END

# The superuser has no password and can connect only from inside the pod.
cat >"$PGHOST/pg_hba.conf" <<END
local all all trust
host microblog microblog all scram-sha-256
END

exec postgres -c listen_addresses='*' -c unix_socket_directories="$PGHOST" -c hba_file="$PGHOST/pg_hba.conf" \
  -c shared_buffers="$SHARED_BUFFERS" -c max_connections=100 -c random_page_cost=1.1 -c jit=off
