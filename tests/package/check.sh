#!/usr/bin/env bash
# Uses Virga as a game would, from a folder outside the checkout.
#
#   check.sh build FOLDER [PART...]    installs a build, moves the prefix, and goes on as below
#   check.sh prefix FOLDER [PART...]   the tool, find_package and pkg-config; links each PART too
#   check.sh git FOLDER [OPTION...]    FetchContent of a repository's HEAD, with options for cmake
set -euo pipefail
here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../..")
way=$1 folder=$(realpath "$2")
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "check.sh $way: line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -E
cd "$work"
cp -r "$here"/consumer "$here"/consumer_c .

fail() {
  echo "check.sh $way: $*" >&2
  exit 1
}

configure() {
  cmake -S consumer -B game -G Ninja --log-level=WARNING --no-warn-unused-cli "$@"
}

# Configuring with the options that follow must fail, and say the given words.
refused() {
  if configure "${@:2}" &>refusal; then fail "cmake accepts ${*:2}"; fi
  [[ $(tr -s ' \n' ' ' <refusal) == *"$1"* ]] || fail "no '$1' in: $(cat refusal)"
}

build_and_play() {
  cmake --build game >log || fail "$(cat log)"
  game/game "$1"
  game/pool
  if grep '"command".*/game\.cpp' game/compile_commands.json | grep -E ' -[fWmOD]'; then
    fail "Virga's options reach the game's own sources"
  fi
}

from_git() {
  configure -DVIRGA_URL="file://$folder" -DVIRGA_COMMIT="$(git -C "$folder" rev-parse HEAD)" "$@"
  build_and_play "$root/effects/campfire.toml"
  local built
  built=$(find game -name 'libvirga_*.a' -printf '%f\n' | sort | xargs)
  [[ $built == "$(echo libvirga_{base,core,gl,liquid,plain}.a)" ]] || fail "it built $built"
  cmake --install game --prefix installed >/dev/null
  [[ ! -e installed ]] || fail "Virga installs itself with the game"
}

from_prefix() {
  local prefix=$1 campfire=$1/share/virga/effects/campfire.toml library parts=("${@:2}")
  library=$(dirname "$(find "$prefix" -type d -name pkgconfig)")
  if grep -rF "$root" "$library"/{cmake,pkgconfig}; then fail "the package names the checkout"; fi
  [[ -s $prefix/share/doc/virga/LICENSE || -s $prefix/share/doc/virga/copyright ]]
  "$prefix/bin/virga" check "$campfire" >/dev/null

  # The libraries that a game starts with must need nothing that only the others do.
  export CMAKE_PREFIX_PATH=$prefix
  local others=(-DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,pugixml,TIFF,ZLIB,SDL2,SFML,OpenGL})
  configure "${others[@]/%/=ON}" >/dev/null
  grep -q "^virga_DIR:PATH=$library/" game/CMakeCache.txt
  refused "The component vulkan is not one of those installed" -DPARTS=vulkan
  if [[ -e $library/libvirga_import.a ]]; then
    refused "The component import needs the library" -DPARTS=import \
      -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF
  fi
  local groups
  groups=$(cd "$library/cmake/virga" && sed -n 's/^set(_virga_optional \(.*\))/\1/p' virga-config.cmake)
  configure "${others[@]/%/=OFF}" -DPARTS="$groups" >/dev/null
  configure -DPARTS="$(IFS=';' && echo "${parts[*]}")" >/dev/null
  build_and_play "$campfire"

  cmake -S consumer_c -B game_c -G Ninja >/dev/null
  cmake --build game_c >log || fail "$(cat log)"
  game_c/game "$campfire"

  export PKG_CONFIG_PATH=$library/pkgconfig LD_LIBRARY_PATH=$library
  local file flags part
  for file in "$PKG_CONFIG_PATH"/*.pc; do pkg-config --print-errors --exists "$file"; done
  read -ra flags <<<"$(pkg-config --libs virga)"
  "${CXX:-c++}" game/CMakeFiles/game.dir/game.cpp.o "${flags[@]}" -o by_flags
  ./by_flags "$campfire"
  read -ra flags <<<"$(pkg-config --cflags --libs virga-c)"
  "${CC:-cc}" -std=c99 consumer_c/game.c "${flags[@]}" -o by_flags
  ./by_flags "$campfire"
  for part in "${parts[@]}"; do
    read -ra flags <<<"$(pkg-config --cflags --libs "virga-${part//_/-}")"
    "${CXX:-c++}" -std=c++20 "game/$part.cpp" -L"$library" -Wl,--no-as-needed,--export-dynamic \
      -Wl,--whole-archive "-lvirga_$part" -Wl,--no-whole-archive "${flags[@]}" -o by_flags
  done
}

case $way in
  build)
    cmake --install "$folder" --prefix "$work/first" >/dev/null
    mv first moved
    from_prefix "$work/moved" "$@"
    ;;
  prefix) from_prefix "$folder" "$@" ;;
  git) from_git "$@" ;;
  *) fail "the ways are build, prefix and git" ;;
esac
