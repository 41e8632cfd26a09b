#!/usr/bin/env bash
# Installs a wheel, then the last commit by its git URL, and uses each outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
python3 -m venv venv
pip() { venv/bin/python -m pip --quiet "$@" 2>pip.log || { cat pip.log >&2; return 1; }; }

try() {
    printf '10\n' | venv/bin/upcard play --data "data-$1" >played.txt
    grep -qi dealer played.txt
    venv/bin/upcard history --data "data-$1" >/dev/null
    venv/bin/python - <<'PYTHON'
from importlib.resources import files

for shipped in ("py.typed", "web/static/index.html"):
    assert files("upcard").joinpath(shipped).is_file(), shipped
PYTHON
    echo "upcard works when installed from $1."
}

pip wheel --no-deps --wheel-dir dist "$root"
pip install --no-compile --constraint "$root/constraints.txt" dist/*.whl
try wheel
UPCARD_CACHE=cache venv/bin/upcard edge --json | grep -q '"ev": -0.00668100'
pip uninstall --yes upcard
pip install --no-compile --constraint "$root/constraints.txt" "git+file://$root"
try git
