#!/usr/bin/env bash
# Builds users' projects outside the checkout, in each way that docs/installing.md describes, and
# runs them on real HBase. Usage: package_test.sh BUILD_TREE
# shellcheck source-path=SCRIPTDIR
set -euo pipefail

readonly BUILD=$1
ROOT=$(readlink -f "$(dirname "$0")/..")
source "$ROOT/integration/support/quickstart.sh"

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cp -r "$ROOT/examples" "$ROOT/integration/consumer" "$WORK"
cd "$WORK"
on_local_gateway || cp "$BUILD/examples/quickstart_anywhere.cpp" examples/quickstart.cpp
readonly QUICKSTART=(-DSOURCE="$WORK/examples/quickstart.cpp" -DLIBRARY=hbase_client)
export CCACHE_BASEDIR=$WORK CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_GENERATOR=Ninja

# build_project SOURCE TREE OPTION...
build_project() {
  echo "== $2"
  cmake -S "$1" -B "$2" --log-level=WARNING "${@:3}"
  cmake --build "$2" --parallel "$(nproc)" | tail -n 30
}

expect_standalone_codec() { "$1" | grep -x '[0-3]-ada#0001 holds ada#0001'; }

from_the_debian_package() {
  local flags
  cpack --config "$BUILD/CPackConfig.cmake" -B deb
  dpkg-deb --extract deb/hbsalt_*.deb package
  local -x CMAKE_PREFIX_PATH=$WORK/package/usr
  package/usr/bin/hbsalt --version
  grep -q hbsalt package/usr/share/bash-completion/completions/hbsalt

  build_project consumer by-find-package "${QUICKSTART[@]}"
  expect_quickstart by-find-package/program

  read -ra flags < <(PKG_CONFIG_PATH=$(find package -name pkgconfig) pkg-config --cflags --libs hbsalt)
  c++ -std=c++20 examples/quickstart.cpp "${flags[@]}" -o by-pkg-config
  expect_quickstart ./by-pkg-config

  # The client alone must neither look for the tools' libraries nor link them.
  build_project consumer client-alone -DSOURCE="$WORK/examples/quickstart.cpp" -DLIBRARY=client \
    -DCOMPONENTS=client
  expect_quickstart client-alone/program
  if grep -E 'boost_json|-lcsv' client-alone/{CMakeCache.txt,build.ninja}; then exit 1; fi

  # Once on the running HBase, and once on one that the installed launcher starts.
  build_project examples/own_tests own-tests
  ctest --test-dir own-tests --output-on-failure --no-tests=error
  build_project examples/own_tests own-tests -DHBSALT_URL=
  ctest --test-dir own-tests --output-on-failure --no-tests=error
}

# pkg-config is how the build finds Thrift, so with no modules any use of Thrift fails.
keycodec_alone() {
  local -x PKG_CONFIG_LIBDIR=$WORK/no-modules
  build_project consumer by-subdirectory -DFROM_FOLDER="$WORK/repository" \
    -DHBSALT_CLIENT=OFF -DHBSALT_INSTALL=ON \
    -DSOURCE="$WORK/examples/standalone_codec/main.cpp" -DLIBRARY=keycodec
  expect_standalone_codec by-subdirectory/program

  cmake --install by-subdirectory --prefix keycodec >/dev/null
  build_project examples/standalone_codec standalone -DCMAKE_PREFIX_PATH="$WORK/keycodec"
  expect_standalone_codec standalone/standalone_codec
}

from_git_with_clang() {
  build_project consumer by-fetch-content -DFROM_GIT="file://$WORK/repository" "${QUICKSTART[@]}" \
    -DCMAKE_CXX_COMPILER=clang++-22 -DHBSALT_WERROR=ON
  expect_quickstart by-fetch-content/program
}

# A repository of the files as they are now, committed or not.
git init --quiet --initial-branch=main repository
git -C repository --work-tree="$ROOT" add --all
git -C repository -c user.name=test -c user.email=test@localhost commit --quiet --message=snapshot
git -C repository checkout --quiet -- .

from_the_debian_package
keycodec_alone
from_git_with_clang
