# Usage: awk -f layers.awk docs/architecture.md SOURCE...
# Checks the rules that the page gives under "Layers", and takes the order of the folders from its
# table. Prints each breach, and fails if there is one. Paths are from the checkout's root.

function complain(text) {
  print FILENAME ":" FNR ": " text
  failed = 1
}

# The back end that a path below src/ belongs to, or "" for none.
function backend_of(header, parts) {
  return split(header, parts, "/") > 2 && parts[1] == "backends" ? parts[2] : ""
}

function check_library(used) {
  if (used != library && used != "hbase_client" && library != "cli") {
    complain(library "/ must not use " used "/: " $0)
  }
}

function check_order(used) {
  if (layer in depth && depth[used] < depth[layer]) complain(layer "/ is below " used "/: " $0)
}

function check_public_include(header) {
  if (header in installed_by) check_library(installed_by[header])
  if (library == "hbase_client" && header ~ /\/(client|table)\.h$/) check_order("api")
}

function check_private_include(header, parts, backend) {
  split(header, parts, "/")
  if (parts[1] == "..") return complain("name the header from src/, without ..")
  if (is_public) return complain("a public header must not include a private one: " $0)
  if (!(parts[1] in depth)) return
  if (library == "cli") {
    if (parts[1] != "text" && header != "base/units.h") complain("cli/ uses a private header: " $0)
    return
  }
  check_library(owner[parts[1]])
  if (owner[parts[1]] == library) check_order(parts[1])
  backend = backend_of(header)
  if (backend != "" && backend != backend_of(name) && name != "backends/open.cpp") {
    complain("only backends/open.cpp may include a back end from outside it: " $0)
  }
}

BEGIN {
  for (i = 2; i < ARGC; ++i) {
    if (split(ARGV[i], path, "/include/") == 2 && path[1] !~ /\//) installed_by[path[2]] = path[1]
  }
}

# A row of the table holds a library, or nothing to go on with the last, and then its folders.
FILENAME == ARGV[1] {
  if (split($0, cells, "|") < 4 || cells[3] !~ /^ `[a-z_]+\/`/) next
  if (split(cells[2], words, /[`\/]/) > 1) library = words[2]
  count = split(cells[3], words, /[^a-z_]+/)
  for (i = 2; i < count; ++i) {
    depth[words[i]] = ++layers
    owner[words[i]] = library
  }
  next
}

FNR == 1 {
  split(FILENAME, path, "/")
  library = path[1]
  is_public = path[2] == "include"
  layer = path[2] == "src" && library != "cli" ? path[3] : ""
  name = FILENAME
  sub(/^[a-z_]+\/src\//, "", name)
  if (layer != "" && !(layer in depth && owner[layer] == library)) {
    complain(layer "/ is not among the layers of " library "/ in " ARGV[1])
  }
}

/^#include / {
  header = substr($2, 2, length($2) - 2)
  if ($2 ~ /^"/) check_private_include(header)
  else check_public_include(header)
  if (library == "hbase_client" && header ~ /^(csv\.h|boost\/json)/) {
    complain("the client must build without a CSV or JSON library: " $0)
  }
}

/^namespace hbase_client/ && library != "cli" {
  declared = $0 ~ /::(inline )?server[ :]/ ? "server" : \
             $0 ~ /::(inline )?tools[ :]/ ? "tools" : "hbase_client"
  if (declared != library) complain("this is not the namespace of " library "/: " $0)
}

END { exit failed }
