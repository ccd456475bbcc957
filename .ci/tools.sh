# shellcheck shell=bash
# Installs the programs that are missing. Made for Debian 12.

declare -A debian_packages=(
  [javac]=openjdk-17-jdk-headless
  [mvn]=maven
  [shellcheck]=shellcheck
)

missing=()
for program in "${!debian_packages[@]}"; do
  command -v "$program" >/dev/null || missing+=("${debian_packages[$program]}")
done
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
