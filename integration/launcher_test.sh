#!/usr/bin/env bash
# Tests hbsalt-hbase on a cluster of its own. HBSALT_PYTHON is a Python with happybase.
set -euo pipefail

work=$(mktemp -d)
bystander=
# An installed copy, reached through a link.
cp -r "$(dirname "${BASH_SOURCE[0]}")/hbase" "$work/share"
ln -s share/hbsalt-hbase "$work/hbsalt-hbase"
launcher=$work/hbsalt-hbase
unset "${!HBSALT_HBASE_@}"
export HBSALT_HBASE_DIR="$work/a cluster" HBSALT_HBASE_HEAP=1g

clean_up() {
  "$launcher" down
  if [[ -n $bystander ]]; then kill "$bystander"; fi
  rm -rf "$work"
}
trap clean_up EXIT

# expect STATUS PATTERN COMMAND...: the pattern is a glob for all that the command prints.
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  # shellcheck disable=SC2053 # The pattern is not quoted on purpose.
  if [[ $status != "$1" || $output != $2 ]]; then
    printf '%s\nwanted status %s and: %s\ngot status %s and: %s\n' "${*:3}" "$1" "$2" "$status" \
      "$output" >&2
    exit 1
  fi
}

# Below the range from which the system picks ports for the servers and for connections.
free_ports() {
  local port
  for port in {21000..21099}; do (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null || echo "$port"; done
}

# listening_hosts PID
listening_hosts() {
  ss --listening --tcp --udp --numeric --processes | grep "pid=$1," | awk '{ print $5 }' |
    sed 's/:[0-9]*$//' | sort -u
}

mapfile -t ports < <(free_ports)
addresses=(--thrift2-port "${ports[0]}" --thrift1-port "${ports[1]}" --zookeeper-port "${ports[2]}")
urls="HBSALT_URL=127.0.0.1:${ports[0]}"$'\n'"HBSALT_THRIFT1_URL=127.0.0.1:${ports[1]}"

echo "A stale pid file is not taken for HBase, and its process is left alone"
sleep 3600 >/dev/null 2>&1 &
bystander=$!
mkdir "$HBSALT_HBASE_DIR"
echo "$bystander" | tee "$HBSALT_HBASE_DIR"/{cluster,thrift1,thrift2}.pid >/dev/null
expect 3 '*is not running*' "$launcher" status
expect 0 '*was not running*' "$launcher" down
expect 0 '[RS]' cut -d' ' -f3 "/proc/$bystander/stat"

echo "Two starts at once give one cluster"
"$launcher" up "${addresses[@]}" >"$work/first" 2>&1 &
expect 0 "*$urls" "$launcher" up "${addresses[@]}"
wait $!
expect 0 "*$urls" cat "$work/first"
expect 0 "*$urls" "$launcher" status

echo "Every port is on loopback"
for name in cluster thrift1 thrift2; do
  expect 0 127.0.0.1 listening_hosts "$(<"$HBSALT_HBASE_DIR/$name.pid")"
done

echo "A busy port, another cluster's port and an unguarded gateway are refused by name"
expect 1 "*port ${ports[0]} is in use*" "$launcher" up --dir "$work/other" "${addresses[@]}"
expect 1 "*runs with --thrift2-port ${ports[0]}*" "$launcher" down --thrift2-port "${ports[3]}"
expect 2 '*need --kerberos*' "$launcher" gateway --port "${ports[3]}" --spnego

echo "A gateway that ended is reported, and the next start brings it back with the tables kept"
"$HBSALT_PYTHON" -c "import happybase
happybase.Connection('127.0.0.1', ${ports[1]}).create_table('t', {'d': {}})"
kill -KILL "$(<"$HBSALT_HBASE_DIR/thrift1.pid")"
until [[ $(free_ports) == *${ports[1]}* ]]; do sleep 0.1; done
expect 1 '*the thrift1 process ended*' "$launcher" status
expect 0 "*$urls" "$launcher" up
"$HBSALT_PYTHON" -c "import happybase
table = happybase.Connection('127.0.0.1', ${ports[1]}).table('t')
for key in b'a', b'm\xfe', b'm\xff': table.put(key, {b'd:q': b'v'})"

echo "The admin commands reshape a table"
region='localhost:+([0-9])'
expect 0 "ok $region=3" "$launcher" admin writes t
expect 0 $'ok\nok\nok\n'"ok $region=0 $region=0"$'\n'"ok $region" "$launcher" admin <<'END'
flush t
major-compact t
split t m\xff
writes t
move t z
END
expect 1 $'ok\nerror *not online: t,m\\\\xFF,*\nok\nok\n'"ok $region=0" "$launcher" admin <<'END'
unassign t z
writes t
assign t z
merge t m\xff
writes t
END
expect 1 'error *TableNotFoundException: missing' "$launcher" admin flush missing

echo "A snapshot is taken, restored and deleted"
expect 1 $'ok\nok\n'"ok $region=0"$'\nok\nerror *there is no snapshot s' "$launcher" admin <<'END'
snapshot t s
restore s
writes t
delete-snapshot s
restore s
END

echo "Stopping frees the ports and removes the tables"
expect 0 '*is stopped*' "$launcher" down
expect 3 '*is not running*' "$launcher" status
expect 0 "${ports[0]} ${ports[1]} ${ports[2]} *" xargs < <(free_ports)
expect 1 '' test -e "$HBSALT_HBASE_DIR/hbase-data"
