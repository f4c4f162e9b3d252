#!/usr/bin/env bash
# Retakes report.png from the samples. It needs Chromium, and looks best with the fonts Inter and
# Charis SIL (on Debian: fonts-inter and fonts-sil-charis).
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python -m spacy_quotes.cli extract assets/feed.xml assets/samples -o "$scratch/report.html"
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --hide-scrollbars --user-data-dir="$scratch/profile")
if [ "$(id -u)" = 0 ]; then flags+=(--no-sandbox); fi # it does not start as root otherwise
chromium "${flags[@]}" --log-level=3 --window-size=1360,860 --screenshot="$PWD/docs/report.png" \
    "file://$scratch/report.html"
