// Finds the images that an effect names.
#pragma once

#include <functional>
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
  explicit Texture(std::function<Image()> generate) : generate_(std::move(generate)) {}

  [[nodiscard]] const Image& image() const;

 private:
  std::function<Image()> generate_;
  mutable Image image_;
};

enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror };

/// A texture as a shader takes it.
struct Sampler {
  std::string name;
  std::shared_ptr<const Texture> texture;
  Wrap wrap = Wrap::Clamp;
  bool smooth = true;
};

/// What a world's effects share.
struct SharedTextures {
  TextureLender lender;
  std::map<std::string_view, std::shared_ptr<const Texture>> built_in{};
};

/// Loads one effect's textures, each once.
class TextureLoader {
 public:
  TextureLoader(const Effect& effect, const FileReader& reader, SharedTextures& shared,
                Problems& problems)
      : effect_(effect), reader_(reader), shared_(shared), problems_(problems) {}

  /// For a key of type `Texture`. Never null: after an error it is one white pixel.
  std::shared_ptr<const Texture> load(const Field& field);
  /// Whether such a key leaves its texture filtered.
  static bool is_smooth(const Field& field);
  static std::shared_ptr<const Texture> white();
  /// `name` is one of `schema::builtin_textures()`, as a literal.
  std::shared_ptr<const Texture> built_in(std::string_view name);
  /// A texture that the world's effects share by `name`, which must be a literal.
  std::shared_ptr<const Texture> generated(std::string_view name, std::function<Image()> generate);

 private:
  Result<std::shared_ptr<const Texture>> find(const std::string& name);

  const Effect& effect_;
  const FileReader& reader_;
  SharedTextures& shared_;
  Problems& problems_;
  std::map<std::string, std::shared_ptr<const Texture>> loaded_;
};

}  // namespace virga::effect
