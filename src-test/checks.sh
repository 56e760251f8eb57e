# shellcheck shell=bash
# What the shell tests share: the project's root, a scratch folder, and assertions.

# shellcheck disable=SC2034
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Takes a claim, some output, and the text that it must hold.
expect() {
  [[ $2 == *"$3"* ]] || {
    echo "${0##*/}: $1: expected '$3' in '$2'" >&2
    exit 1
  }
}

# Takes a launcher.
expect_main_job() {
  local output
  output=$("$1" capacity distance --d-in 0.1 --d-out 0 -n 200 --instances 1000 2>&1) || :
  expect "the main job runs" "$output" "capacity    1.4202 +- 0.0029"
  expect "nothing comes before its result" "[$output" "[distance:"
}
