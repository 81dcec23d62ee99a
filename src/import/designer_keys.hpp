// What the keys of a Particle Designer file mean, where `.plist` and `.pex` agree.
#pragma once

#include <optional>
#include <string>

#include "import/designer.hpp"
#include "import/keys.hpp"
#include "virga/host.hpp"

namespace virga::importer {

/// All but the texture, with the file's own y axis and no special values. A negative duration is
/// left as it is.
Emitter read_emitter(Keys& keys, Runtime runtime);

/// A key that holds an image, or the name of one.
struct TextureKey {
  const char* key;
  bool embedded;
};

/// The image of `first`, or else of `second`, with a warning for one that should have served.
std::optional<Texture> read_texture(Keys& keys, TextureKey first, TextureKey second,
                                    const FileReader& reader);

/// The effect of a file that has been read, with its warnings.
Effect finished_effect(Emitter emitter, const Keys& keys);

}  // namespace virga::importer
