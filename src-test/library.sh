#!/usr/bin/env bash
# Checks what "mvn install" has installed, by building and running the example project against it.
set -euo pipefail
# shellcheck source=src-test/checks.sh
source "$(dirname "$0")/checks.sh"
# shellcheck source=scripts/distribution.sh
source "$root/scripts/distribution.sh"
# shellcheck source=scripts/find-jdk.sh
source "$root/scripts/find-jdk.sh"
find_jdk

version=$(project_version "$root")
cp -R "$root"/examples/library/{pom.xml,src} "$scratch"
cd "$scratch"
expect "the example uses this version" "$(<pom.xml)" "<percap.version>$version<"
mvn -B -q compile

example() { "$JAVA_HOME/bin/java" "$@" -cp 'target/classes:target/dependency/*' example.Example 2>&1; }
expect "it runs with the vector module" "$(example --add-modules jdk.incubator.vector)" "(vector-"
expect "it runs without" "$(example)" "(scalar)"

contents() { "$JAVA_HOME/bin/jar" tf "$root/engine/target/percap-engine-$version-$1.jar"; }
expect "there are sources" "$(contents sources)" percap/run/Solver.java
expect "there is Javadoc" "$(contents javadoc)" percap/run/Solver.html
echo "library: all checks passed"
