#!/usr/bin/env bash
# Lays out Debian's copies of the core's dependencies in a folder, for a compiler that must not see
# /usr/include. Writes cache.cmake there, with which `cmake -C` uses them instead of fetching.
set -euo pipefail
folder=$(realpath -m "${1:?usage: tools/dependencies.sh FOLDER}")

mkdir -p "$folder/include"
ln -sf /usr/include/{toml++,stb/stb_image.h,GLES3,KHR} "$folder/include"

# Two of Highway's sources are needed. Its tarball lies beside its packages.
if [[ ! -d $folder/highway-1.0.3 ]]; then
  package=$(cd "$folder" && apt-get download --print-uris libhwy-dev | cut -d "'" -f 2)
  /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User= download-file \
    "${package%/*}/highway_1.0.3.orig.tar.gz" "$folder/highway.tar.gz" \
    SHA256:566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
  tar -xf "$folder/highway.tar.gz" -C "$folder"
fi

cat >"$folder/cache.cmake" <<'TEXT'
foreach(name TOML STB GLES)
  set(VIRGA_${name}_DIR ${CMAKE_CURRENT_LIST_DIR}/include CACHE PATH "")
endforeach()
set(FETCHCONTENT_SOURCE_DIR_VIRGA_HWY ${CMAKE_CURRENT_LIST_DIR}/highway-1.0.3 CACHE PATH "")
TEXT
