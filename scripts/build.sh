# shellcheck shell=bash disable=SC2154 # ./percap sets root and builds.
# Defines build_once, by which one of the many ./percap that a job array may start builds for all.
#
# The lock is a folder, since Lustre and others may have no file locks. Its holder counts the seconds
# in it, so that the others can tell a killed holder on any node, whatever the clocks say. The lock
# only saves work: builds share no files, so two at once do no harm.

lock=$builds/building

# Each build gets a folder of its own, so that a new one never changes the jars of a running job.
build() {
  command -v mvn >/dev/null || fail "building needs Maven, and mvn is not on the PATH"
  [[ ! -t 2 ]] || echo "percap: building" >&2
  fresh=$(mktemp -d "$builds/build.XXXXXX")
  chmod a+rx "$fresh"
  touch "$fresh/stamp"
  if ! mvn -B -q -f "$root/pom.xml" -Dquick "-Dquick.directory=$fresh/target/\${project.artifactId}" \
    -pl cli -am package >"$builds/log" 2>&1 </dev/null; then
    tail -n 20 "$builds/log" >&2
    fail "the build failed; its log is $builds/log"
  fi
  mv "$fresh"/target/percap-cli/{percap.jar,lib} "$fresh"
  rm -rf "$fresh/target"
  # The archive only saves time, so the build stands without it.
  (cd "$fresh" && percap_main=percap.cli.WarmUp PERCAP_JAVA_OPTS=-XX:ArchiveClassesAtExit=classes.jsa \
    launch "$fresh/percap.jar" .) >>"$builds/log" 2>&1 </dev/null || rm -f "$fresh/classes.jsa"
  touch -c "$builds/current/"
  local finished=${fresh##*/}
  fresh=
  ln -sfn "$finished" "$builds/current"
  find "$builds" -maxdepth 1 -name 'build.*' -mtime +30 -exec rm -rf {} +
}

# Returns with the lock, or with status 1 once another has built.
take_lock() {
  local patience=15 silent=0 pulse last=''
  until mkdir "$lock" 2>/dev/null; do
    sleep 1
    if is_built; then return 1; fi
    pulse=$(cat "$lock/pulse" 2>/dev/null) || :
    [[ $pulse == "$last" ]] || silent=0
    last=$pulse
    if ((++silent > patience)); then
      # Of those that have waited as long, the first to change the pulse restarts the others' count.
      mkdir -p "$lock" && echo "taken by $$" >"$lock/pulse" && return 0
      fail "the build cannot write to $lock"
    fi
  done
}

# Ends with this process, however that ends.
give_pulse() {
  local seconds=0
  while kill -0 $$ && echo "$$ $((++seconds))" >"$lock/pulse"; do sleep 1; done
}

end_build() {
  kill "$pulse_giver" 2>/dev/null || :
  wait "$pulse_giver" 2>/dev/null || :
  rm -rf "$lock" ${fresh:+"$fresh"}
}

build_once() {
  mkdir -p "$builds" 2>/dev/null || :
  [[ -w $builds ]] || fail "the sources need building, but $builds cannot be written to"
  take_lock || return 0
  give_pulse </dev/null >/dev/null 2>&1 &
  pulse_giver=$! fresh=''
  trap end_build EXIT
  is_built || build
  trap - EXIT
  end_build
}
