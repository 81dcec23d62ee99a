// Finds the images that an effect names.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "effect/section.hpp"
#include "virga/host.hpp"
#include "virga/image.hpp"

namespace virga::effect {

/// An image. A built-in one is generated when it is first asked for, which a world that never draws
/// never does.
class Texture {
 public:
  explicit Texture(Image image) : image_(std::move(image)) {}
  explicit Texture(std::string_view built_in) : built_in_(built_in) {}

  [[nodiscard]] const Image& image() const;

 private:
  std::string_view built_in_;
  mutable Image image_;
};

/// The built-in textures that a world's effects share.
using BuiltInTextures = std::map<std::string_view, std::shared_ptr<const Texture>>;

/// Loads one effect's textures, each once.
class TextureLoader {
 public:
  TextureLoader(const Effect& effect, const FileReader& reader, BuiltInTextures& built_in,
                Problems& problems)
      : effect_(effect), reader_(reader), built_in_(built_in), problems_(problems) {}

  /// For a key of type `Texture`. Never null: after an error it is one white pixel.
  std::shared_ptr<const Texture> load(const Field& field);

 private:
  Result<std::shared_ptr<const Texture>> find(const std::string& name);

  const Effect& effect_;
  const FileReader& reader_;
  BuiltInTextures& built_in_;
  Problems& problems_;
  std::map<std::string, std::shared_ptr<const Texture>> loaded_;
};

}  // namespace virga::effect
