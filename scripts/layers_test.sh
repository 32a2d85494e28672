#!/usr/bin/env bash
# Plants a breach of each rule of layers.awk in a scratch folder, and expects its complaint.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
public=(server/include/hbase_client/proxy.h tools/include/hbase_client/copy.h)
mkdir -p "${public[@]%/*}"
touch "${public[@]}"

# lint FILE LINE: checks a file that holds just that line.
lint() {
  mkdir -p "${1%/*}"
  echo "$2" >"$1"
  awk -f "$root/scripts/layers.awk" "$root/docs/architecture.md" "${public[@]}" "$1"
}

# refuses FILE LINE COMPLAINT
refuses() {
  local said
  if said=$(lint "$1" "$2") || [[ $said != *"$3"* ]]; then
    echo "$2 in $1: expected '$3', got '$said'" >&2
    exit 1
  fi
}

client=hbase_client/src
lint $client/table/x.cpp '#include "scan/cursor.h"'
lint $client/backends/open.cpp '#include "backends/memory/memory_backend.h"'
lint tools/src/copy/x.cpp '#include "table/live_table.h"'

refuses $client/unlisted/x.cpp '' 'is not among the layers'
refuses $client/copy/x.cpp '' 'is not among the layers'
refuses $client/scan/x.cpp '#include "table/live_table.h"' 'scan/ is below table/'
refuses $client/scan/x.cpp '#include <hbase_client/client.h>' 'scan/ is below api/'
refuses server/src/serving/x.cpp '#include "handlers/session.h"' 'serving/ is below handlers/'
refuses tools/src/text/x.cpp '#include "csv/csv_reader.h"' 'text/ is below csv/'
refuses $client/scan/x.cpp '#include "../table/live_table.h"' 'without ..'

for file in $client/{api,backends/memory}/x.cpp server/src/proxy/x.cpp tools/src/copy/x.cpp; do
  refuses "$file" '#include "backends/thrift/channel.h"' 'only backends/open.cpp'
done

refuses $client/api/x.cpp '#include "handlers/session.h"' 'hbase_client/ must not use server/'
refuses $client/api/x.cpp '#include <hbase_client/copy.h>' 'hbase_client/ must not use tools/'
refuses server/src/proxy/x.cpp '#include "text/wording.h"' 'server/ must not use tools/'
refuses tools/src/copy/x.cpp '#include <hbase_client/proxy.h>' 'tools/ must not use server/'
refuses $client/api/x.cpp '#include <csv.h>' 'without a CSV or JSON library'
refuses $client/api/x.cpp '#include <boost/json/value.hpp>' 'without a CSV or JSON library'
refuses hbase_client/include/hbase_client/x.h '#include "base/page.h"' 'a public header'
refuses cli/src/commands/x.cpp '#include "table/live_table.h"' 'cli/ uses a private header'

refuses $client/api/x.cpp 'namespace hbase_client::internal::tools {' 'not the namespace'
refuses server/src/proxy/x.cpp 'namespace hbase_client::internal {' 'not the namespace'
refuses tools/src/copy/x.cpp 'namespace hbase_client::inline server {' 'not the namespace'
