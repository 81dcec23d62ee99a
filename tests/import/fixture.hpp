// Particle files and images made in memory, and a way to play them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "virga/import.hpp"
#include "virga/world.hpp"

namespace virga::import_test {

/// A particle file's keys, with their values as text.
using Keys = std::map<std::string, std::string>;
/// Files by path.
using Files = std::map<std::string, std::string>;

inline constexpr const char* kPath = "fx/test.plist";

/// A plain white emitter of 100 particles that live 2 s, with `changes` made.
Keys emitter(const Keys& changes = {});

/// One entry a line, in the keys' order, from line 4.
std::string plist(const Keys& keys);

Result<Effect> open_in(const Files& files, const std::string& path = kPath, OpenDef def = {});

/// Imports `emitter(changes)`, with `beside` in its folder. A failure fails the test.
Effect imported(const Keys& changes, const Files& beside = {});

/// The effect's one layer.
const Value& layer_of(const Effect& effect);

/// The warnings, one a line.
std::string warnings_of(const Effect& effect);

/// The particles at the end of each of `frames`, which rise and count 60 a second.
std::vector<std::vector<Particle>> play(const Effect& effect, const std::vector<int>& frames,
                                        std::uint64_t seed = 0);
std::vector<Particle> play_to(const Effect& effect, int frame);

using Bytes = std::vector<std::uint8_t>;

enum class PngType : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

/// One pixel wide, with a row for each item. `palette` holds RGBA entries.
std::string png(PngType type, const std::vector<Bytes>& rows, int depth = 8,
                const std::vector<Bytes>& palette = {});

/// Uncompressed and big-endian, with one pixel a row. `extra` is 2 for straight alpha and 1 for
/// premultiplied.
std::string tiff(const std::vector<Bytes>& rows, std::uint32_t extra = 2, std::uint32_t width = 1);

std::string gzip(std::string_view bytes);
std::string zlib(std::string_view bytes);
std::string base64(std::string_view bytes);
std::string big_endian(std::uint64_t number, int size);

inline std::string embedded(std::string_view image) { return base64(gzip(image)); }

}  // namespace virga::import_test
