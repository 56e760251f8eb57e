#!/usr/bin/env bash
# Runs the manual's examples: each shell block that calls ./percap, and each Java block.
set -euo pipefail
# shellcheck source=src-test/checks.sh
source "$(dirname "$0")/checks.sh"
# shellcheck source=scripts/find-jdk.sh
source "$root/scripts/find-jdk.sh"
find_jdk

cd "$scratch"
ln -s "$root/percap" "$root/examples" .

# Each block becomes a file, numbered in order, with its language as the ending.
awk '
  /^```(sh|java)$/ { file = sprintf("block%03d.%s", ++count, substr($0, 4)); next }
  /^```/ { file = "" }
  file { print > file }
' "$root/README.md" "$root"/docs/*.md

run() {
  "$@" >output 2>&1 || {
    cat "${@: -1}" output >&2
    exit 1
  }
  ran=$((ran + 1))
}

ran=0
for block in block*.sh; do
  if grep -q '^#SBATCH --array=0-3$' "$block"; then
    for task in 0 1 2 3; do SLURM_ARRAY_TASK_ID=$task run bash -e "$block"; done
  elif grep -q '\./percap ' "$block"; then
    run bash -e -o pipefail "$block"
  fi
done
for block in block*.java; do
  run "$JAVA_HOME/bin/java" --add-modules jdk.incubator.vector -cp "$root/.build/current/lib/*" "$block"
done
((ran > 20)) || expect "the examples are found" "only $ran" "over 20"
echo "docs: $ran examples ran"
