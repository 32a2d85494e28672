# shellcheck shell=bash
# The CMake trees. Each is a folder of the checkout.

JOBS=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
readonly JOBS

# With these, clones in other folders share the compiler's cache.
export CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1

# configure TREE OPTION...: a tree that the user made keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$ROOT" -B "$ROOT/$1" --log-level=WARNING -DHBSALT_WERROR=ON \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}" >&2
}

# compile TREE TARGET
compile() { cmake --build "$ROOT/$1" --parallel "$JOBS" --target "$2" >&2; }

# Builds the libraries and the program, and so all that `cmake --install build` installs.
build_product() {
  configure build -DCMAKE_BUILD_TYPE=Release -DHBSALT_TESTS=OFF
  compile build all
}

# build_with_tests TARGET: in the same tree, so the product is compiled once.
build_with_tests() {
  configure build -DCMAKE_BUILD_TYPE=Release -DHBSALT_TESTS=ON
  compile build "$1"
}

# build_on_thrift TREE PREFIX: a Thrift that a newer compiler built has its libstdc++ beside it.
build_on_thrift() {
  PKG_CONFIG_PATH=$2/lib/pkgconfig configure "$1" --fresh -DCMAKE_BUILD_TYPE=None \
    -DHBSALT_TESTS=ON "-DHBSALT_THRIFT_COMPILER=$2/bin/thrift" \
    "-DCMAKE_EXE_LINKER_FLAGS=-L$2/lib -Wl,-rpath,$2/lib"
  compile "$1" all
}

# run_tests TREE LABEL
run_tests() {
  ctest --test-dir "$ROOT/$1" --label-regex "^$2\$" --output-on-failure --no-tests=error -j2
}

# run_sanitized TREE SANITIZERS: unoptimised, since compiling takes longer than the unit tests do.
run_sanitized() {
  configure "$1" -DCMAKE_BUILD_TYPE=None -DHBSALT_TESTS=ON \
    "-DCMAKE_CXX_FLAGS=-O0 -fsanitize=$2 -fno-sanitize-recover=all"
  compile "$1" unit_tests
  run_tests "$1" unit
}

# Fails if two files define one name differently, which an ordinary link lets pass. The comparison
# needs -flto but no optimisation.
check_one_definition_rule() {
  configure build-odr -DCMAKE_BUILD_TYPE=None -DHBSALT_TESTS=OFF "-DCMAKE_CXX_FLAGS=-O0 -flto=auto"
  compile build-odr whole_program
}

# run_fuzzers SECONDS: each keeps its corpus, and any input that fails, in the tree.
run_fuzzers() {
  local fuzzer corpus dictionary options
  configure build-fuzz -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DHBSALT_TESTS=OFF \
    -DHBSALT_FUZZ=ON "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only"
  compile build-fuzz fuzzers
  for fuzzer in "$ROOT"/build-fuzz/bin/*_fuzzer; do
    corpus=$ROOT/build-fuzz/corpus/${fuzzer##*/}
    mkdir -p "$corpus"
    options=(-max_total_time="$1" -verbosity=0 -print_final_stats=1 -artifact_prefix="$corpus-")
    dictionary=$ROOT/tests/fuzz/${fuzzer##*/}.dict
    if [[ -f $dictionary ]]; then options+=(-dict="$dictionary"); fi
    say "running ${fuzzer##*/} for $1 s"
    "$fuzzer" "${options[@]}" "$corpus"
  done
}
