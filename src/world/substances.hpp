// An effect's substances, and the keys that name them.
#pragma once

#include <string_view>
#include <vector>

#include "effect/reader.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::world {

/// The built-in substances as `[substance]` leaves them, and then its new ones.
std::vector<liquid::Substance> read_substances(effect::Reader& reader, const effect::Field& all);

/// The place of `name`, in any letter case. An unknown one is an error that suggests a known one.
Result<liquid::SubstanceId> find_substance(std::span<const liquid::Substance> known,
                                           std::string_view name);

/// For a key that names one. Water after an error.
liquid::SubstanceId read_substance(effect::Reader& reader, const effect::Field& field,
                                   std::span<const liquid::Substance> known);
/// For a key of type `Names`.
liquid::Substances read_substance_set(effect::Reader& reader, const effect::Field& field,
                                      std::span<const liquid::Substance> known);

}  // namespace virga::world
