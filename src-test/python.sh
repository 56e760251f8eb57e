#!/usr/bin/env bash
# Builds the wheel from the archive that "mvn package" has made, installs it, and tests that copy.
set -euo pipefail
# shellcheck source=src-test/checks.sh
source "$(dirname "$0")/checks.sh"
# shellcheck source=scripts/conda-env.sh
source "$root/scripts/conda-env.sh"
use_conda_env "$root"

wheel=$("$root/integrations/python/build-wheel")
python -m venv --system-site-packages --without-pip "$scratch/a venv"
python="$scratch/a venv/bin/python"
"$python" -m pip install --quiet --no-index "$wheel"
"$python" -m pytest --quiet -p no:cacheprovider "$root/integrations/python/tests" "$@"
