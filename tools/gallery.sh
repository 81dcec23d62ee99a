#!/usr/bin/env bash
# Renders the manual's pictures, each at twice the size shown.
set -euo pipefail
cd "$(dirname "$0")/.."

from=build/gallery jpeg=(-strip -sampling-factor 1x1 -quality 85)
mkdir -p $from
for file in effects/*.toml; do
  name=$(basename "$file" .toml)
  build/bin/virga render "$file" -o "$from/$name.png" --size 960x720
  [[ $name == cove ]] || convert "$from/$name.png" -resize 50% "${jpeg[@]}" "docs/images/$name.jpg"
done
build/bin/virga render effects/cove.toml -o $from/cove.png --size 3200x1800
convert $from/cove.png -resize 50% "${jpeg[@]}" docs/images/cove.jpg
montage $from/{explosion,magic,burning-leaves,galaxy,wave-machine,lava,sunset,cumulus}.png \
  -tile 4x -geometry 400x300+0+0 "${jpeg[@]}" docs/images/gallery.jpg
