// Turns an imported effect into an effect file.
#pragma once

#include <string>
#include <vector>

#include "virga/effect.hpp"
#include "virga/result.hpp"

namespace virga::apps {

struct Exported {
  std::vector<std::string> files{};  ///< The paths written, the effect file last.
  std::vector<Error> notes{};        ///< Images that had to take another name.
};

/// The effect as TOML, under its warnings as comments.
std::string text_with_warnings(const Effect& effect);

/// Puts the effect's textures beside `output` as PNGs, and makes it name them and stand at
/// `output`. An image that is there already is reused if it is the same, and left alone if not.
Result<Exported> export_textures(Effect& effect, const std::string& output);

/// Both, with copies of the other files that it uses. An `output` that holds anything else is an
/// error, unless `force`. A failure leaves no new file.
Result<Exported> export_effect(Effect effect, const std::string& output, bool force);

}  // namespace virga::apps
