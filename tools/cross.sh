#!/usr/bin/env bash
# Builds the libraries with each named toolchain, or with all, and runs the tests that hold committed
# hashes. Then it installs them, and builds and runs a game on the result.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/build-cross
(($# > 0)) || set -- gcc clang aarch64 windows
for name; do
  [[ $name =~ ^(gcc|clang|aarch64|windows)$ ]] ||
    { echo "'$name' is not gcc, clang, aarch64 or windows" >&2 && exit 2; }
done

for name; do
  echo "== $name"
  build=$out/$name prefix=$out/$name/prefix game=$out/$name/game/game
  toolchain=(--toolchain "$PWD/cmake/toolchains/$name.cmake") options=() run=()
  case $name in
    gcc) toolchain=(-DCMAKE_CXX_COMPILER=g++) ;;
    clang) toolchain=(-DCMAKE_CXX_COMPILER=clang++) options=(-DCMAKE_CXX_FLAGS=-g) ;;
    aarch64) run=(qemu-aarch64 -L /usr/aarch64-linux-gnu) ;;
    windows)
      # DLLs are the harder case.
      options=(-DBUILD_SHARED_LIBS=ON) run=(wine) game+=.exe
      runtime=$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)
      export WINEPATH="${runtime%/*};/usr/x86_64-w64-mingw32/lib;$prefix/bin"
      export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
      ;;
  esac
  if ((${#run[@]} > 0)); then
    tools/dependencies.sh "$out/dependencies"
    options+=(-C "$out/dependencies/cache.cmake")
  fi

  cmake -S tests/package/cross -B "$build" -G Ninja --log-level=WARNING "${toolchain[@]}" \
    "${options[@]}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DVIRGA_WERROR=ON >/dev/null
  cmake --build "$build" -- -k 0
  ctest --test-dir "$build" --output-on-failure --no-tests=error

  cmake --install "$build" --prefix "$prefix" >/dev/null
  cmake -S tests/package/consumer -B "$build/game" -G Ninja --no-warn-unused-cli "${toolchain[@]}" \
    -Dvirga_DIR="$(dirname "$(find "$prefix" -name virga-config.cmake)")" >/dev/null
  cmake --build "$build/game" --target game
  "${run[@]}" "$game" effects/campfire.toml
done
echo "The same bits with: $*"
