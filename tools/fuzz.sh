#!/usr/bin/env bash
# Runs the named fuzzers, or all, for SECONDS each. Each keeps what it has learnt, and any input that
# breaks it, under build-fuzz/fuzz. VIRGA_CORPUS may name a tree of further files to start from.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-60} fuzzer=build-fuzz/bin/virga_fuzz failed=0
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <($fuzzer)
trees=(effects examples bench/pictures tests/fuzz/seeds tests/liquid/snapshots src/gl)
corpus=${VIRGA_CORPUS:-../shared/corpus}
[[ ! -d $corpus ]] || trees+=("$corpus/")
declare -A kinds=([effect]=toml [ogre]=particle [plist]=plist [pex]=pex [shader]=glsl [mesh]=obj
  [snapshot]=bin)

export UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=malloc_context_size=4

for target in "${targets[@]}"; do
  folder=build-fuzz/fuzz/$target
  rm -rf "$folder/seeds"
  mkdir -p "$folder"/{corpus,seeds}
  if [[ $target == expression ]]; then
    grep -ho '"[^"]*[(?][^"]*"' effects/*.toml | tr -d '"' | split -l 1 - "$folder/seeds/"
  else
    find "${trees[@]}" -iname "*.${kinds[$target]}" -size -32k \
      -exec cp --backup=numbered -t "$folder/seeds" {} +
  fi
  echo "== $target"
  $fuzzer "--$target" "$folder"/{corpus,seeds} \
    -max_total_time="$seconds" \
    -max_len=32768 -timeout=20 -rss_limit_mb=2048 -artifact_prefix="$folder/" 2>"$folder/log" &&
    tail -n 1 "$folder/log" && continue
  tail -n 40 "$folder/log"
  failed=1
done
exit $failed
