#!/usr/bin/env bash
# Says what the static libraries of a build add to a stripped game that loads, plays and draws.
set -euo pipefail
build=$(realpath "${1:?usage: tools/size.sh BUILD-FOLDER}")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

c++ -O2 -s -x c++ - -o "$work/empty" <<<'int main() {}'

# Takes a name and options. Prints the bytes of each unit, and then of all.
measure() {
  c++ -std=c++20 -O2 -s -Iinclude "${@:2}" tests/package/consumer/game.cpp -o "$work/game" \
    "$build"/src/libvirga_{gl,core,liquid,base}.a -lhwy -Wl,--gc-sections,-Map="$work/map"
  "$work/game" effects/campfire.toml
  # A line of the map that ends in an archive's member has the size of its section before that.
  sed -n '/^Linker script and memory map/,/^\.comment/p' "$work/map" |
    awk 'NF > 2 && $(NF - 1) ~ /^0x/ && $NF ~ /libvirga_.*\)$/ { print $(NF - 1), $NF }' |
    sed -E 's/ .*libvirga_([a-z]+)\.a\((unity_)?([a-z_]+)(_cxx\.cxx|\.cpp)\.o\)/ \1 \3/' |
    while read -r size library unit; do echo "$1 $library/$unit $((size))"; done
  echo "$1 All $(($(stat -c %s "$work/game") - $(stat -c %s "$work/empty")))"
}

printf '\n%-24s %14s %12s\n' "kB in a stripped game" "Without liquid" "With liquid"
{
  measure dry -DLIQUID=.liquid=nullptr
  measure wet
} | awk '
  function row(unit) {
    return sprintf("%-24s %14.0f %12.0f", unit, bytes["dry", unit] / 1000, bytes["wet", unit] / 1000)
  }
  { bytes[$1, $2] += $3; if ($2 != "All") units[$2] }
  END {
    for (unit in units) print row(unit) | "sort"
    close("sort")
    print row("All") "  (with symbols, relocations and the unwinder index)\n"
  }'
