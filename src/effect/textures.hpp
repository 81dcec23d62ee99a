// Finds the images that an effect names.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/folders.hpp"
#include "effect/section.hpp"
#include "virga/host.hpp"
#include "virga/image.hpp"

namespace virga {
struct Mesh;
}

namespace virga::effect {

/// All or part of a texture that the host keeps.
struct Loan {
  HostTexture texture{};
  std::string path{};                            ///< What the lender was asked for.
  int left = 0, top = 0, width = 0, height = 0;  ///< The part, in pixels.
};

/// An image. A built-in one is generated when it is first asked for, which a world that never draws
/// never does.
class Texture {
 public:
  explicit Texture(Image image) : image_(std::move(image)) {}
  explicit Texture(std::function<Image()> generate) : generate_(std::move(generate)) {}
  explicit Texture(Loan loan) : image_{1, 1, {255, 255, 255, 255}}, loan_(std::move(loan)) {}

  /// One white pixel for a lent texture, whose own only the host has.
  [[nodiscard]] const Image& image() const;
  /// Absent unless it is lent.
  [[nodiscard]] const std::optional<Loan>& loan() const { return loan_; }
  [[nodiscard]] int width() const { return loan_ ? loan_->width : image().width; }
  [[nodiscard]] int height() const { return loan_ ? loan_->height : image().height; }

 private:
  std::function<Image()> generate_;
  mutable Image image_;
  std::optional<Loan> loan_;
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
  /// By a hash of the file's bytes, so that a reload or another effect does not decode them again.
  std::map<std::uint64_t, std::weak_ptr<const Texture>> decoded{};
  /// The same for OBJ files. Each load ends by dropping those that no effect holds.
  std::map<std::uint64_t, std::shared_ptr<const Mesh>> meshes{};
  std::vector<std::string> folders{};  ///< That the host has allowed.
};

/// Loads one effect's textures, each once, and the other files that its keys name.
class TextureLoader {
 public:
  TextureLoader(const Effect& effect, const FileReader& reader, const Folders& folders,
                SharedTextures& shared, Problems& problems)
      : effect_(effect), reader_(reader), folders_(folders), shared_(shared), problems_(problems) {}

  /// For a key of type `Texture`. Never null: after an error it is one white pixel. A key
  /// called `image` is one whose pixels the CPU reads, so its texture is never a lent one.
  std::shared_ptr<const Texture> load(const Field& field);
  /// The bytes of the file that a text key names, relative to the effect. Absent after an error,
  /// which is reported at that key.
  std::optional<std::string> file(const Field& field);
  /// Where `file` looks, for errors in what it gave.
  [[nodiscard]] std::string path_of(const Field& field) const;
  /// Whether such a key leaves its texture filtered.
  static bool is_smooth(const Field& field);
  static std::shared_ptr<const Texture> white();
  /// `name` is one of `schema::builtin_textures()`, as a literal.
  std::shared_ptr<const Texture> built_in(std::string_view name);
  /// A texture that the world's effects share by `name`, which must be a literal.
  std::shared_ptr<const Texture> generated(std::string_view name, std::function<Image()> generate);
  /// The world's place for the mesh with this digest, which is null at first.
  std::shared_ptr<const Mesh>& mesh(std::uint64_t digest) { return shared_.meshes[digest]; }

 private:
  Result<std::shared_ptr<const Texture>> find(const Field& field, const std::string& name);
  /// Null if the host does not lend it.
  Result<std::shared_ptr<const Texture>> borrow(const std::string& name);

  const Effect& effect_;
  const FileReader& reader_;
  const Folders& folders_;
  SharedTextures& shared_;
  Problems& problems_;
  std::map<std::string, std::shared_ptr<const Texture>> loaded_, borrowed_;
};

}  // namespace virga::effect
