# shellcheck shell=bash
# Debian 12's packages, by what they are needed for.

declare -rA PACKAGES=(
  [build]="g++ cmake ninja-build ccache pkg-config thrift-compiler libthrift-dev libboost1.81-dev
    libboost-json1.81-dev libboost-program-options1.81-dev libboost-regex1.81-dev libssl-dev
    libxxhash-dev libcurl4-openssl-dev libsasl2-dev libsasl2-modules-gssapi-mit libkrb5-dev
    libcsv-dev"
  [test-libraries]="libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev"
  [test-tools]="faketime git iproute2 make unzip"
  [hbase]="openjdk-17-jdk-headless maven"
  [python]="python3-venv ca-certificates"
  [kerberos]="krb5-kdc krb5-admin-server"
  [packaging]="clang-22 dpkg-dev file"
  [fuzz]="clang libclang-rt-14-dev"
  [lint]="git clang-format-22 clang-tidy-22 shellcheck"
)

is_installed() {
  [[ $(dpkg-query --show --showformat='[${db:Status-Status}]' "$1" 2>&1) == *'[installed]'* ]]
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 "$@" >&2
}

# Debian enables these packages' services, and the tests want only their programs.
disable_kerberos_services() {
  local package
  for package; do
    if [[ $package == krb5-* && -d /run/systemd/system ]]; then
      as_root systemctl --quiet disable --now "$package"
    fi
  done
}

# install_packages PACKAGE...: never at the cost of a package that the user has.
install_packages() {
  if [[ $* == *libboost1.81-dev* ]] && is_installed libboost1.74-dev; then
    die "hbsalt needs Boost 1.81, which Debian can't install beside your libboost1.74-dev." \
      "To replace that, and see first what goes with it: sudo apt-get install libboost1.81-dev"
  fi
  ((EUID == 0)) || command -v sudo >/dev/null || die "as root, run: apt-get install $*"
  say "installing $*"
  apt_get update || say "apt-get update failed; going on with the lists that it has"
  apt_get install --yes --no-install-recommends --no-remove "$@" || die "could not install $*"
  disable_kerberos_services "$@"
}

# need GROUP...: installs what is missing of those groups.
need() {
  local group package wanted=() missing=()
  for group; do
    for package in ${PACKAGES[$group]}; do wanted+=("$package"); done
  done
  if ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
    say "this is not Debian 12, so install your system's counterparts of: ${wanted[*]}"
    return
  fi
  for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
  if ((${#missing[@]} > 0)); then install_packages "${missing[@]}"; fi
}
