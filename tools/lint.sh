#!/usr/bin/env bash
# Checks the includes, formatting and clang-tidy's findings of the given files, or of all.
set -euo pipefail
cd "$(dirname "$0")/.."

files=("$@") failed=0
(($# > 0)) || mapfile -t files <<<"$(find include src wrappers adapters apps bench examples tests \
  web/native -name '*.[ch]pp' -o -name '*.[ch]' | sort)"
.ci/check-includes || failed=1
clang-format --dry-run --Werror "${files[@]}" || failed=1
cmake --preset lint --log-level=WARNING >/dev/null
# Headers and sources are checked through the units that the build compiles them in. Sources for a
# library that is absent, as Box2D 3 and LiquidFun may be, are in none.
units=()
while read -r unit; do
  if { echo "$unit" && cat "$unit"; } | grep -F -f <(realpath "${files[@]}") >/dev/null; then
    units+=("$unit")
  fi
done < <(sed -n 's/^ *"file": "\(.*\)".*/\1/p' build-lint/compile_commands.json)
# The build reports the compiler's own warnings. Most of the standard library's templates are never
# used, and need not be parsed.
printf '%s\n' "${units[@]}" |
  xargs -r -n 1 -P "$(nproc)" clang-tidy -p build-lint --quiet \
    --extra-arg={-fno-caret-diagnostics,-w,-fdelayed-template-parsing} || failed=1
# Only Emscripten builds these. The others there need its own headers.
for file in web/native/{doors,pieces,platform,tools}.cpp; do
  [[ " ${files[*]} " != *" $file "* ]] ||
    clang-tidy --quiet "$file" -- -std=c++20 -Iinclude -Isrc -Iapps -w || failed=1
done
exit $failed
