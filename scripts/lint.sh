# shellcheck shell=bash
# The linters. Each checks the files that git tracks, from the checkout's root.

# on_tracked PATHSPEC... -- COMMAND...: runs COMMAND on those files, if there are any.
on_tracked() {
  local pathspecs=()
  while [[ $1 != -- ]]; do pathspecs+=("$1") && shift; done
  git ls-files -z -- "${pathspecs[@]}" | xargs -0 --no-run-if-empty "${@:2}"
}

lint_format() { on_tracked '*.cpp' '*.h' -- clang-format-22 --dry-run --Werror; }

lint_layers() {
  scripts/layers_test.sh
  on_tracked {hbase_client,server,tools,cli}/'*'.{h,cpp} -- \
    awk -f scripts/layers.awk docs/architecture.md
}

lint_shell() {
  local scripts
  mapfile -t scripts < <(git grep -In '^#!.*[/ ]\(ba\)\?sh\b' | awk -F: '$2 == 1 { print $1 }')
  on_tracked '*.sh' '*.bash' "${scripts[@]}" -- shellcheck --external-sources
}

lint_python() {
  local python
  python=$(python_with "$ROOT/scripts/lint-requirements.txt")
  on_tracked '*.py' -- "$python" -m ruff check --quiet
  # One at a time, since scripts in two folders may share a name.
  on_tracked '*.py' ':!*tests/*' ':!*_test.py' -- --max-args=1 \
    "$python" -m mypy --strict --ignore-missing-imports --no-error-summary
}

# run-clang-tidy takes the files that match from the compile database, which has GCC's flags.
lint_tidy() {
  build_with_tests hbsalt_wire
  on_tracked '*.cpp' -- run-clang-tidy-22 -p build -j "$JOBS" -quiet -hide-progress \
    -extra-arg=-Wno-unknown-warning-option
}

# Runs every linter, whatever the others find, and names those that failed.
run_linters() {
  local linter status failed=()
  cd "$ROOT" || exit
  for linter in format layers shell python tidy; do
    say "lint: $linter"
    # Under `if` or `||` the shell would ignore a failure of any step but the last.
    set +e
    (set -e && "lint_$linter")
    status=$?
    set -e
    ((status == 0)) || failed+=("$linter")
  done
  ((${#failed[@]} == 0)) || die "lint failed: ${failed[*]}"
}
