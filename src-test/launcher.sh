#!/usr/bin/env bash
# Checks what only the launcher does: building under a lock, finding a JDK, and silencing the JVM.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expect() {
  [[ $2 == *"$3"* ]] || {
    echo "launcher: $1: expected '$3' in '$2'" >&2
    exit 1
  }
}

copy="$scratch/a checkout"
mkdir "$copy"
tar -C "$root" --exclude target --exclude .build --exclude .git -cf - . | tar -C "$copy" -xf -
ln -s "$copy/percap" "$scratch/percap"
cd "$scratch"

builds() { find "$copy/.build" -maxdepth 1 -name 'build.*' | wc -l | tr -d ' '; }
small=(capacity independent -n 20 --json)

./percap "${small[@]}" >first 2>&1 &
./percap "${small[@]}" >second 2>&1
wait $!
expect "two at once build once" "[$(builds)]" "[1]"
expect "no noise" "[$(cat first second | wc -l | tr -d ' ')]" "[2]"
expect "the vector kernels load" "$(<first)" '"backend":"vector-'

expect "JVM options pass" "$(PERCAP_JAVA_OPTS=-Dpercap.backend=scalar ./percap "${small[@]}")" scalar
expect "errors pass" "$(./percap capacity independent -n 0 2>&1 || echo "status $?")" $'1000000\nstatus 2'

large=(capacity independent -n 100000 --instances 1 --dry-run)
expect "a job's memory is the limit" "$(SLURM_MEM_PER_NODE=4000 ./percap "${large[@]}" 2>&1 || :)" "but 3.1 GB"
expect "also when it is given by the core" \
  "$(SLURM_MEM_PER_CPU=1000 SLURM_CPUS_ON_NODE=4 ./percap "${large[@]}" 2>&1 || :)" "but 3.1 GB"

touch "$copy/engine/pom.xml"
expect "the version shows" "$(./percap --version)" "percap 0."
expect "a changed source is built" "[$(builds)]" "[2]"
echo "launcher: all checks passed"
