#!/usr/bin/env bash
# Renders and times the gallery, into build/demo.
set -euo pipefail
cd "$(dirname "$0")/.."

virga=build/bin/virga liquids=() skies=()
mkdir -p build/demo
printf '\n%-16s %9s %12s %12s\n' "" "" "Host time a" "frame, ms"
printf '%-16s %9s %12s %12s\n' Effect Particles "CPU path" "GPU path"
for file in effects/*.toml; do
  name=$(basename "$file" .toml)
  layers=$($virga check "$file")
  if [[ $layers == *": cpu (liquid)"* ]]; then
    liquids+=("$name")
    continue
  fi
  if [[ $layers == *" (clouds)"* ]]; then
    skies+=("$name")
    continue
  fi
  backend=gpu note=
  [[ $layers != *"(stepped"* ]] || note="  (stepped, and timed on the CPU in both)"
  if ! $virga check "$file" --backend gpu &>/dev/null; then
    backend=auto note="  (has layers that only the CPU can play)"
  fi
  $virga render "$file" --backend cpu -o "build/demo/$name-cpu.png"
  $virga render "$file" --backend $backend -o "build/demo/$name-gpu.png"
  # Early enough that effects which end are still playing.
  cpu_ms=$($virga bench "$file" --backend cpu --warmup 1 --frames 30)
  gpu_ms=$($virga bench "$file" --backend $backend --warmup 1 --frames 30)
  read -r _ particles <<<"$cpu_ms"
  LC_ALL=C printf '%-16s %9d %12.4f %12.4f%s\n' \
    "$name" "$particles" "${cpu_ms##* }" "${gpu_ms##* }" "$note"
done
# Liquid is the CPU's on either path, so it has one picture and one time.
printf '\n%-16s %9s %12s\n' Liquid Particles "ms a frame"
for name in "${liquids[@]}"; do
  $virga render "effects/$name.toml" --size 960x720 -o "build/demo/$name.png"
  cpu_ms=$($virga bench "effects/$name.toml" --warmup 1 --frames 30)
  read -r _ particles <<<"$cpu_ms"
  LC_ALL=C printf '%-16s %9d %12.2f\n' "$name" "$particles" "${cpu_ms##* }"
done
printf '\nClouds: %s\n' "${skies[*]}"
for name in "${skies[@]}"; do
  $virga render "effects/$name.toml" --size 1280x720 -o "build/demo/$name.png"
done
printf '\nThe pictures are in %s\n' "$PWD/build/demo"
$virga render effects/cove.toml --size 1920x1080 -o build/demo/cove.png
printf 'Fire, water and clouds in one scene: %s\n' "$PWD/build/demo/cove.png"
