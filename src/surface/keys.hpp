// Reads how a liquid is drawn.
#pragma once

#include "looks/styling_reader.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::surface {

/// With a substance's name, that of the setting which holds the look that the file gives it.
inline constexpr std::string_view kLookOf = "look of ";
/// The attribute that multiplies each disc's or circle's size.
inline constexpr std::string_view kSizeAttribute = "a_size";

/// The names in `looks` must be among `substances`.
looks::Styling read_styling(const looks::Context& context, const effect::Section& layer,
                            std::span<const liquid::Substance> substances);

}  // namespace virga::surface
