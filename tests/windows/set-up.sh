#!/usr/bin/env bash
# Usage: set-up.sh FOLDER UV
# Puts Windows Python, our dependencies and a wine prefix in FOLDER. A second run takes a moment.
set -euo pipefail
folder=$1 uv=$2
mkdir -p "$folder"

need() {
    command -v "$1" >/dev/null || { echo "make test-windows needs $1: $2" >&2; exit 1; }
}
need wine "on Debian, run: apt-get install wine wine64"

if [ ! -e "$folder/python.ready" ]; then
    need micromamba "it fetches conda-forge's Windows build of Python"
    rm -rf "$folder/python"
    micromamba create --quiet --yes --prefix "$folder/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    touch "$folder/python.ready"
fi

"$uv" pip install --quiet --target "$folder/python/Lib/site-packages" --only-binary :all: \
    --python "$(dirname "$uv")/python" --python-platform windows --python-version 3.11 \
    --link-mode copy --requirements pyproject.toml --group test

if [ ! -e "$folder/wine.ready" ]; then
    rm -rf "$folder/wine"
    # The overrides keep wine from offering to download .NET and a browser engine.
    export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    unset DISPLAY WAYLAND_DISPLAY
    wine winecfg -v win10 >"$folder/wine.log" 2>&1 || { cat "$folder/wine.log" >&2; exit 1; }
    wineserver --wait
    touch "$folder/wine.ready"
fi
