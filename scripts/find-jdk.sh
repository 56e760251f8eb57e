# shellcheck shell=bash
# Defines find_jdk, which sets JAVA_HOME to a JDK of version 25 or newer, or fails.

# Reads the release file, since starting each JVM to ask would cost more than many commands take.
is_recent_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      ((BASH_REMATCH[1] >= 25))
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  local home on_path
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path") || on_path=
  for home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if is_recent_jdk "$home"; then
      export JAVA_HOME=$home
      return 0
    fi
  done
  return 1
}
