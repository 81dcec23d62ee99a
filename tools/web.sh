#!/usr/bin/env bash
# Builds, checks and serves the npm package. Emscripten and Node come from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD out=$PWD/build-web

# Puts a conda-forge package on the PATH, and first installs it if it is not there.
use() {
  local folder=${VIRGA_WEB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/virga}/${1/=/-}
  if [[ ! -f $folder/.complete ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "The web build installs $1 with micromamba, which is not on the PATH." >&2
      exit 1
    fi
    micromamba create -y -q -p "$folder" -c conda-forge "$1" >&2
    touch "$folder/.complete"
  fi
  PATH=$folder/bin:$PATH
}

set_up_node() {
  use nodejs=26
  PATH=$root/web/node_modules/.bin:$PATH
  [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
    npm ci --prefix web --ignore-scripts --loglevel error >&2
  node web/tools/bind.ts
}

build_module() (
  use emscripten=3.1.58
  mkdir -p "$out/include"
  ln -sf /usr/include/{hwy,toml++,fmt,stb/stb_image.h} "$out/include"
  emcmake cmake -S web/native -B "$out" -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DVIRGA_WEB_INCLUDE="$out/include" \
    -DVIRGA_WEB_EXPORTS="$root/web/src/generated" &>"$out/configure.log" ||
    { cat "$out/configure.log" >&2 && exit 1; }
  cmake --build "$out" >&2
)

build_package() {
  build_module
  node web/tools/pack.ts
}

set_up_node
case "$*" in
  web) build_package ;;
  "web test")
    build_package
    node --test --test-concurrency=2 web/tests/*.test.js
    ;;
  "web bench")
    build_package
    node web/bench/race.js
    node web/bench/features.js
    ;;
  playground)
    build_package
    vite preview --outDir "$root/build/playground"
    ;;
  "web lint")
    cd web
    tsc
    eslint --max-warnings 0
    prettier --check --log-level warn .
    python3 -B ../tests/manual/check.py js
    ;;
  *)
    echo "usage: ./dev web [test | lint | bench]" >&2
    exit 2
    ;;
esac
