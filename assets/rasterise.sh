#!/usr/bin/env bash
# Renders each svg/NAME.svg to art/NAME.png at the SVG's own size. Needs rsvg-convert.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")"
mkdir -p art
for svg in svg/*.svg; do
    rsvg-convert --output "art/$(basename "$svg" .svg).png" "$svg"
done
