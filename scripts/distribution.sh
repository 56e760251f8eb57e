# shellcheck shell=bash
# For scripts that use what "mvn package" has made. Each function takes the project's root.

project_version() {
  sed -n 's|^  <version>\(.*\)</version>$|\1|p' "$1/pom.xml"
}

# Also takes the folder that is to hold bin/ and lib/.
unpack_distribution() {
  local archive
  archive=$1/cli/target/percap-$(project_version "$1").tar.gz
  [[ -e $archive ]] || {
    echo "$archive is missing; make it with: mvn package -pl cli -am" >&2
    return 1
  }
  mkdir -p "$2"
  tar -C "$2" --strip-components 1 -xzf "$archive"
}
