// Reads a layer that plays another effect file.
#pragma once

#include <span>
#include <string>

#include "effect/reader.hpp"
#include "world/part.hpp"

namespace virga::world {

/// An effect may hold this many files and layers in all, with files this deep within each other.
inline constexpr std::size_t kMaxParts = 256, kMaxLayers = 1024, kMaxDepth = 8;

/// The file that `key` names, where `files` are those that lead to it, outermost first. A cycle, or
/// nesting past the limit, is an error.
std::string inner_path(effect::Reader& reader, const effect::Field& key,
                       std::span<const std::string> files);

/// Gives `inner`, which has its file's params, its casting but for the parent, and the defaults
/// that follow from that. Returns where it then stands.
Stand cast_part(effect::Reader& reader, const effect::Section& layer, const Part& outer,
                Part& inner);

/// Gives `inner` its timing, and fits its file's `end` and `period` into an outer loop.
void time_part(effect::Reader& reader, const effect::Section& layer, const Part& outer,
               Part& inner);

}  // namespace virga::world
