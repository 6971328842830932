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

# The operator holds such an image back, unless its tag is wrong about it.
written_by=$(cat "$PGDATA/PG_VERSION")
case $(postgres --version) in
*") $written_by"[!0-9]*) ;;
*)
  echo "The data is of PostgreSQL $written_by, and this image holds $(postgres --version)." \
    "Name an image of $written_by in spec.postgres.image; to change the major version, back up and restore." >&2
  exit 1
  ;;
esac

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
  -c shared_buffers="$SHARED_BUFFERS" -c max_connections="$MAX_CONNECTIONS" -c random_page_cost=1.1 -c jit=off
