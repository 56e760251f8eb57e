# shellcheck shell=bash
# What ./percap and the distribution's bin/percap share. Sourcing it sets JAVA_HOME, or exits.

fail() {
  echo "percap: $*" >&2
  exit 1
}

# The JVM warns of the incubating vector module, and has no switch to stop that. The filter ignores
# signals so that it passes on whatever percap says as it ends.
drop_warning() {
  local line
  trap '' INT TERM
  while IFS= read -r line; do
    [[ $line != 'WARNING: Using incubator modules'* ]] || exec cat
    printf '%s\n' "$line"
  done
}

# Becomes the JVM. Takes the class path, and then percap's arguments.
launch() {
  local options user_options job_megabytes terminal=false
  [[ ! -t 2 ]] || terminal=true
  options=("@${BASH_SOURCE[0]%/*}/jvm.options" "-Dpercap.terminal=$terminal")

  # A heap that starts small, grows reluctantly and hardly shrinks takes few page faults.
  # Nearly all of it is for old objects, as large instances are; the command clears those itself.
  options+=(-XX:+UseParallelGC -Xms64m -XX:NewSize=32m -XX:NewRatio=31 -XX:GCTimeRatio=19
    -XX:AdaptiveSizeDecrementScaleFactor=1000 -Dpercap.heap.percent=88)

  # The JVM finds a control group's limit by itself, but Slurm does not always set one.
  job_megabytes=${SLURM_MEM_PER_NODE:-${SLURM_MEM_PER_CPU:-0}*${SLURM_CPUS_ON_NODE:-1}}
  [[ ! $job_megabytes =~ ^[1-9][0-9]*(\*[1-9][0-9]*)?$ ]] || options+=("-XX:MaxRAM=$((job_megabytes))m")

  # Classes load faster from an archive. The JVM ignores one that another JDK made.
  [[ ! -f ${1%/*}/classes.jsa ]] || options+=("-XX:SharedArchiveFile=${1%/*}/classes.jsa")

  read -ra user_options <<<"${PERCAP_JAVA_OPTS:-}"
  exec "$JAVA_HOME/bin/java" "${options[@]}" ${user_options[@]+"${user_options[@]}"} \
    -cp "$1" "${percap_main:-percap.cli.Main}" "${@:2}" 2> >(drop_warning >&2)
}

# shellcheck source=scripts/find-jdk.sh
source "${BASH_SOURCE[0]%/*}/find-jdk.sh"
find_jdk || fail "found no JDK 25 or newer; install one, or set JAVA_HOME to it"
