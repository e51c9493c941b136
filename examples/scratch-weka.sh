# Sourced by scripts: builds the package and installs it into a Weka home that lasts until they exit.
# It sets `root` to the checkout and `weka` to Weka's class path. `modules` may name more to build.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
MAVEN_OPTS="${MAVEN_OPTS:-} -Djansi.noreset=true" mvn --batch-mode --quiet --file "$root/pom.xml" --projects "${modules:-src/weka}" --also-make \
  -Dmaven.test.skip package >&2

WEKA_HOME=$(mktemp -d)
export WEKA_HOME
trap 'rm -rf "$WEKA_HOME"' EXIT

weka="$root/target/weka/weka-stable-3.8.7.jar:$root/target/weka/lib/*"
java -cp "$weka" weka.core.WekaPackageManager -offline \
  -install-package "$root"/target/cnsc-[0-9]*.zip >"$WEKA_HOME/install.log" 2>&1 || true
if [ ! -d "$WEKA_HOME/packages/cnsc" ]; then
  cat "$WEKA_HOME/install.log" >&2
  exit 1
fi

# Keeps Weka offline, lets it reflect on Java 17, and ends its search for a native ARPACK.
weka_flags=(-Dweka.packageManager.offline=true --add-opens java.base/java.lang=ALL-UNNAMED
  -Dcom.github.fommil.netlib.ARPACK=com.github.fommil.netlib.F2jARPACK)
