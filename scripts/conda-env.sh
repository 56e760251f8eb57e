# shellcheck shell=bash
# Defines use_conda_env, which puts the programs of bench/environment.yml on the PATH.

# Takes the project's root, and optionally another file's name in bench/, without .yml.
# The environment is made on first use, and again when its file changes.
use_conda_env() {
  local wanted=$1/bench/${2:-environment}.yml prefix=$1/.build/${2:-conda} tool
  if ! cmp -s "$wanted" "$prefix/environment.yml"; then
    tool=$(command -v micromamba || command -v mamba || command -v conda) || {
      echo "this needs micromamba, mamba or conda on the PATH" >&2
      return 1
    }
    rm -rf "$prefix"
    "$tool" env create --yes --quiet --prefix "$prefix" --file "$wanted" >&2
    cp "$wanted" "$prefix/environment.yml"
  fi
  PATH=$prefix/bin:$PATH
}
