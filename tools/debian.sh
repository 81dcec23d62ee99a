# shellcheck shell=bash
# The Debian 12 packages that each job needs, and a way to get them. Sourced by ./dev.

build_packages=(g++ cmake ninja-build ccache pkgconf
  libhwy-dev libtomlplusplus-dev libstb-dev
  libpugixml-dev libplist-dev zlib1g-dev libtiff-dev libsquish-dev
  libcli11-dev libfmt-dev libbox2d-dev libdeflate-dev libwebp-dev nlohmann-json3-dev
  libegl-dev libgles-dev)
driver_packages=(libegl-mesa0 libgl1-mesa-dri)
editor_packages=(libimgui-dev libfreetype-dev libglfw3-dev fonts-inter fonts-dejavu-core
  libglx-mesa0)
host_packages=(libsdl2-dev libsfml-dev libogre-1.12-dev libluajit-5.1-dev libchipmunk-dev)
example_packages=(libglfw3-dev libgl-dev libglm-dev)
test_packages=("${editor_packages[@]}" "${host_packages[@]}" "${example_packages[@]}"
  libgtest-dev libgmock-dev librapidcheck-dev glslang-tools libx11-dev python3-jsonschema)
# What the tests run, rather than link.
test_programs=("${driver_packages[@]}" love ffmpeg xvfb xauth xdotool x11-apps)
peer_packages=(libogre-1.12-dev libluajit-5.1-dev)
fuzz_packages=(clang libclang-rt-dev llvm)
lint_packages=(clang-format clang-tidy)
packaging_packages=(dpkg-dev file git)
cross_packages=(clang googletest g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine
  wine64)

# Installs the build's packages and the given ones, where they are missing.
need() {
  local package missing=() as_root=()
  for package in "${build_packages[@]}" "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i\ * ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}
