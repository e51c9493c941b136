# Sourced by scripts: builds the package and installs it into a Weka home that lasts until they exit.
# If WEKA_CLASSPATH is set, they use that Weka, in which the package must be installed, instead.
# It sets `root` to the checkout, `scratch` to a temporary folder and `weka` to Weka's class path.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
weka=${WEKA_CLASSPATH:-$root/target/weka/weka-stable-3.8.7.jar:$root/target/weka/lib/*}

# Keeps Weka offline, lets it reflect on Java 17, and ends its search for a native ARPACK.
weka_flags=(-Dweka.packageManager.offline=true --add-opens java.base/java.lang=ALL-UNNAMED
  -Dfile.encoding=UTF-8 -Dcom.github.fommil.netlib.ARPACK=com.github.fommil.netlib.F2jARPACK)

run_weka() {
  java "${weka_flags[@]}" -cp "$weka" weka.Run "$@"
}

if [ -z "${WEKA_CLASSPATH:-}" ]; then
  MAVEN_OPTS="${MAVEN_OPTS:-} -Djansi.noreset=true" mvn --batch-mode --quiet \
    --file "$root/pom.xml" --projects "${modules:-src/weka}" --also-make \
    -Dmaven.test.skip -Dmaven.source.skip -Dmaven.javadoc.skip package >&2
  export WEKA_HOME=$scratch/weka
  java "${weka_flags[@]}" -cp "$weka" weka.core.WekaPackageManager -offline \
    -install-package "$root"/target/cnsc-[0-9]*.zip >"$scratch/install.log" 2>&1 || true
  if [ ! -d "$WEKA_HOME/packages/cnsc" ]; then
    cat "$scratch/install.log" >&2
    exit 1
  fi
fi
