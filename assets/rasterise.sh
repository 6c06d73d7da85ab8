#!/usr/bin/env bash
# Renders each svg/NAME.svg to art/NAME.png at the SVG's own size. Needs rsvg-convert.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")"
mkdir -p art
for svg in svg/*.svg; do
    rsvg-convert --output "art/$(basename "$svg" .svg).png" "$svg"
done

# The art of the game that `cargo husk2d new` makes. It is larger, for dense displays.
template=../engine/cli/template/assets
rsvg-convert --zoom 2 --output $template/owl.png svg/tight.svg
rsvg-convert --zoom 2 --output $template/ghost.png svg/ghost.svg
rsvg-convert --zoom 2 --output $template/meadow.png svg/meadow.svg
rsvg-convert --zoom 2 --top=-256 --page-width 128 --page-height 128 --output $template/coin.png svg/atlas.svg
