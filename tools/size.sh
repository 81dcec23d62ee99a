#!/usr/bin/env bash
# Says what the static libraries of a build add to a stripped game that loads, plays and draws.
set -euo pipefail
build=$(realpath "${1:?usage: tools/size.sh BUILD-FOLDER}")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

c++ -O2 -s -x c++ - -o "$work/empty" <<<'int main() {}'
c++ -std=c++20 -O2 -s -Iinclude tests/package/consumer/game.cpp -o "$work/game" \
  "$build"/src/libvirga_{gl,core,liquid,base}.a -lhwy -Wl,--gc-sections,-Map="$work/map"
added=$(($(stat -c %s "$work/game") - $(stat -c %s "$work/empty")))

# A line of the map that ends in an archive's member has the size of its section before that.
printf '\n%-28s %6s\n' "In a stripped game" kB
sed -n '/^Linker script and memory map/,/^\.comment/p' "$work/map" |
  awk 'NF > 2 && $(NF - 1) ~ /^0x/ && $NF ~ /libvirga_.*\)$/ { print $(NF - 1), $NF }' |
  sed -E 's/ .*libvirga_([a-z]+)\.a\((unity_)?([a-z_]+)(_cxx\.cxx|\.cpp)\.o\)/ \1 \3/' |
  while read -r size library unit; do echo "$((size)) $library/$unit"; done |
  awk -v added="$added" '
    { bytes[$2] += $1; sum += $1 }
    END {
      for (unit in bytes) printf "%-28s %6.0f\n", unit, bytes[unit] / 1000 | "sort"
      close("sort")
      printf "%-28s %6.0f\n", "symbols, relocations, index", (added - sum) / 1000
      printf "%-28s %6.0f  (the target is 1500)\n\n", "All", added / 1000
    }'
