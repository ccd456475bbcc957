# shellcheck shell=bash
# Installs the programs that are missing. Made for Debian 12, with micromamba on the PATH.

declare -A debian_packages=(
  [javac]=openjdk-17-jdk-headless
  [mvn]=maven
  [shellcheck]=shellcheck
  [npx]=npm
  [jq]=jq
  [promtool]=prometheus
  [chromium]=chromium
  [chromedriver]=chromium-driver
  [firefox-esr]=firefox-esr
  [dot]=graphviz
  [ip]=iproute2
  [openssl]=openssl
  [protoc]=protobuf-compiler
)

missing=()
for program in "${!debian_packages[@]}"; do
  command -v "$program" >/dev/null || missing+=("${debian_packages[$program]}")
done
for module in confluent_kafka avro google.protobuf; do
  name=${module#google.}
  /usr/bin/python3 -c "import $module" 2>/dev/null || missing+=("python3-${name//_/-}")
done
# protoc takes the well-known types from here.
[[ -d /usr/include/google/protobuf ]] || missing+=(libprotobuf-dev)
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# Debian has no Kubernetes, and no driver for Firefox. These go last on the PATH, so that they hide no system program.
conda_tools=${XDG_CACHE_HOME:-$HOME/.cache}/treegame-ci
export PATH=$PATH:$conda_tools/bin
for program in helm kubectl kube-apiserver kube-controller-manager etcd docker-compose geckodriver; do
  if ! command -v $program >/dev/null; then
    micromamba create -y -q -p "$conda_tools" -c conda-forge \
      kubernetes-helm kubernetes-client kubernetes-server etcd docker-compose geckodriver
  fi
done

# The image's release of Java, which Debian lacks. The tests' schema registry runs on it too. It stays
# off the PATH, so that the default JDK is the oldest that we support.
export JAVA_25_HOME=$conda_tools-jdk25/lib/jvm
if [[ ! -x $JAVA_25_HOME/bin/java ]]; then
  micromamba create -y -q -p "$conda_tools-jdk25" -c conda-forge openjdk=25
fi
# Trust the certificates that Debian's JDK trusts, such as that of a Maven mirror.
ln -sf /etc/ssl/certs/java/cacerts "$JAVA_25_HOME/lib/security/cacerts"
