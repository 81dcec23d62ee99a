#!/usr/bin/env bash
# Makes a tarball of the static libraries and a Debian package of the shared ones, in build-packages.
# Tries both, and FetchContent of the last commit, and then measures a game.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/build-packages
rm -rf "$out"
mkdir -p "$out/unpacked"

# The two builds compile the same objects, which ccache sees if their paths are relative.
base=$(ccache --get-config base_dir)
export CCACHE_BASEDIR=${base:-$PWD}

for preset in static shared; do
  cmake --preset $preset --log-level=WARNING >/dev/null
  cmake --build --preset $preset
  cpack --preset $preset -B "$out" >/dev/null
done
rm -r "$out/_CPack_Packages"

echo "== The tarball"
tar -xf "$out"/virga-*.tar.gz -C "$out/unpacked" --strip-components 1
tests/package/check.sh prefix "$out/unpacked" import box2d_v2 chipmunk sdl sfml ogre

echo "== The Debian package"
dpkg-deb --extract "$out"/virga_*.deb "$out/unpacked/deb"
apt-get install --simulate -qq "$out"/virga_*.deb >/dev/null
tests/package/check.sh prefix "$out/unpacked/deb/usr" import box2d_v2 chipmunk
rm -r "$out/unpacked"

echo "== FetchContent, on a machine with none of the dependencies"
tools/dependencies.sh build-cross/dependencies
tests/package/check.sh git . -C "$PWD/build-cross/dependencies/cache.cmake" \
  -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON

tools/size.sh build-static
ls "$out"/*
