#include "effect/textures.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "effect/builtin_textures.hpp"

namespace virga::effect {
namespace {

using Shared = std::shared_ptr<const Texture>;

std::optional<std::string> file_named(const Effect& effect, std::string_view name) {
  if (effect.images.contains(name) || find_choice(schema::builtin_textures(), name)) {
    return std::nullopt;
  }
  return path_from(effect.path, name);
}

double pixels_in(const Image& image) { return 1.0 * image.width * image.height; }

Result<Shared> crop(const Texture& whole, std::span<const Value> region) {
  const auto [left, top, width, height] =
      std::array{region[0].number(), region[1].number(), region[2].number(), region[3].number()};
  if (width < 1 || height < 1 || left + width > whole.width() || top + height > whole.height()) {
    return Error{join("its 'region' must lie within the image's ", whole.width(), "x",
                      whole.height(), " pixels, and hold at least one")};
  }
  Image part{static_cast<int>(width), static_cast<int>(height)};
  if (const std::optional<Loan>& loan = whole.loan()) {
    return std::make_shared<const Texture>(Loan{loan->texture, loan->path, static_cast<int>(left),
                                                static_cast<int>(top), part.width, part.height});
  }
  const Image& image = whole.image();
  for (int y = 0; y < part.height; ++y) {
    const auto row =
        image.rgba.begin() + static_cast<std::ptrdiff_t>((top + y) * image.width + left) * 4;
    part.rgba.insert(part.rgba.end(), row, row + std::ptrdiff_t{4} * part.width);
  }
  return std::make_shared<const Texture>(std::move(part));
}

}  // namespace

const Image& Texture::image() const {
  if (image_.rgba.empty()) image_ = generate_();
  return image_;
}

Shared TextureLoader::load(const Field& field) {
  const Value& value = field.value();
  const Value* image = value.find("image");
  const std::string& name = (image != nullptr ? *image : value).text();
  Result<Shared> texture = problems_ ? Error{} : borrow(name);
  if (texture && (!*texture || field.key->name == "image")) {
    const bool lent = *texture != nullptr;
    texture = find(field, name);
    if (!texture && lent) {
      texture = Error{"its pixels are needed, which a lent texture does not give, and " +
                      texture.error().message};
    }
  }
  const Value* region = value.find("region");
  if (texture && region != nullptr) texture = crop(**texture, region->items());
  if (texture && (region != nullptr || field.key->name == "image")) {
    problems_.spend(field, limits::kPixels, pixels_in((*texture)->image()));
  }
  if (texture) return *texture;
  problems_.add(field.line, join(field.name(), " ", quote(name), ": ", texture.error().message));
  return white();
}

std::optional<std::string> TextureLoader::file(const Field& field) {
  if (problems_) return std::nullopt;
  Result<std::string> bytes = reader_(path_of(field));
  if (bytes) return *std::move(bytes);
  problems_.add(field.line,
                join(field.name(), " ", quote(field.value().text()), ": ", bytes.error().message));
  return std::nullopt;
}

std::string TextureLoader::path_of(const Field& field) const {
  return path_from(effect_.path, field.value().text());
}

Shared TextureLoader::white() {
  return std::make_shared<const Texture>(Image{1, 1, {255, 255, 255, 255}});
}

Shared TextureLoader::generated(std::string_view name, std::function<Image()> generate) {
  Shared& shared = shared_.built_in[name];
  if (!shared) shared = std::make_shared<const Texture>(std::move(generate));
  return shared;
}

Shared TextureLoader::built_in(std::string_view name) {
  return generated(name, [name] { return builtin_texture(name); });
}

bool TextureLoader::is_smooth(const Field& field) {
  return !field.value().is(Value::Kind::Table) || field.section()["filter"].choice() == "linear";
}

Result<Shared> TextureLoader::borrow(const std::string& name) {
  const auto [known, is_new] = borrowed_.try_emplace(name);
  const std::optional<std::string> path = file_named(effect_, name);
  if (!is_new || !path || !shared_.lender) return known->second;
  if (const Status admitted = folders_.admit(*path); !admitted) return admitted.error();
  const std::optional<HostTexture> lent = shared_.lender(*path);
  if (!lent) return known->second;
  if (std::min(lent->width, lent->height) < 1) {
    return Error{join("the host lent a texture of ", lent->width, "x", lent->height, " pixels")};
  }
  return known->second =
             std::make_shared<const Texture>(Loan{*lent, *path, 0, 0, lent->width, lent->height});
}

Result<Shared> TextureLoader::find(const Field& field, const std::string& name) {
  Shared& texture = loaded_[name];
  if (texture) return texture;
  if (const auto given = effect_.images.find(name); given != effect_.images.end()) {
    const Image& image = given->second;
    if (std::min(image.width, image.height) < 1 ||
        std::max(image.width, image.height) > kMaxImageSide ||
        std::ssize(image.rgba) != std::ptrdiff_t{4} * image.width * image.height) {
      return Error{join("an image needs sides of 1 to ", kMaxImageSide, ", and 4 bytes a pixel")};
    }
    return texture = std::make_shared<const Texture>(image);
  }
  const std::span<const std::string_view> names = schema::builtin_textures();
  const std::optional<std::string> file = file_named(effect_, name);
  if (!file) return texture = built_in(names[*find_choice(names, name)]);
  const Result<std::string> bytes = reader_(*file);
  if (!bytes) {
    const bool bare = name.find_first_of("./\\") == std::string::npos;
    if (!bare) return bytes.error();
    const std::string nearest = suggestion(name, names);
    return Error{"no such file or built-in texture" +
                 (nearest.empty() ? "; the built-in ones are " + alternatives(names) : nearest)};
  }
  std::erase_if(shared_.decoded, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Texture>& decoded = shared_.decoded[hash_with(bytes->size(), *bytes)];
  if (!decoded.expired()) return texture = decoded.lock();
  Result<Image> image = decode_image(*bytes);
  if (!image) return image.error();
  problems_.spend(field, limits::kPixels, pixels_in(*image));
  decoded = texture = std::make_shared<const Texture>(*std::move(image));
  return texture;
}

}  // namespace virga::effect

std::optional<std::string> virga::texture_file(const Effect& effect, std::string_view name) {
  const std::optional<std::string> file = effect::file_named(effect, name);
  return file ? std::optional(respelled(*file)) : std::nullopt;
}
