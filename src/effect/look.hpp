// The keys that say how a quad is painted.
#pragma once

#include "effect/reader.hpp"
#include "virga/draw_list.hpp"

namespace virga::effect {

/// Reads `blend`, `origin` and the filter of `texture`.
Look read_look(Reader& reader, const Section& layer);

}  // namespace virga::effect
