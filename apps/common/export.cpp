#include "common/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "common/belongings.hpp"
#include "common/output.hpp"
#include "virga/schema.hpp"

namespace virga::apps {
namespace {

namespace fs = std::filesystem;

/// Collects the values under `table`, a checked one of `kinds`, that name an image.
void find_image_names(Value& table, std::span<const schema::Table> kinds,
                      std::vector<Value*>& names) {
  for (const schema::Table& kind : kinds) {
    for (const schema::Key& key : kind.keys) {
      Value* value = table.find(key.name);
      if (value == nullptr) continue;
      const auto add = [&names](Value& texture) {
        Value* name = texture.is(Value::Kind::Table) ? texture.find("image") : &texture;
        if (std::ranges::count(names, name) == 0) names.push_back(name);
      };
      if (key.type == schema::Type::Texture) {
        add(*value);
      } else if (key.type == schema::Type::List && key.item == schema::Type::Texture) {
        for (Value& item : value->items()) add(item);
      } else if (key.type == schema::Type::Table) {
        find_image_names(*value, key.tables, names);
      } else if (key.type == schema::Type::Tables) {
        for (Value& item : value->items()) find_image_names(item, key.tables, names);
      }
    }
  }
}

Result<Image> read_image(const fs::path& path) {
  const auto bytes = read_file(path.string());
  if (!bytes) return bytes.error();
  return decode_image(*bytes);
}

std::vector<Value*> image_names(Value& root) {
  std::vector<Value*> names;
  find_image_names(root, {&schema::effect(), 1}, names);
  return names;
}

/// Makes the effect hold the images that it names as files.
Status read_images(Effect& effect) {
  for (const Value* name : image_names(effect.root)) {
    const std::optional<std::string> source = texture_file(effect, name->text());
    if (!source) continue;
    Result<Image> image = read_image(*source);
    if (!image) return image.error();
    effect.images[name->text()] = *std::move(image);
  }
  return {};
}

/// Puts an image in `folder`, and returns its file's name. Another effect's image may have the
/// same name, so a file that holds anything else is left alone.
Result<std::string> store_image(const fs::path& folder, std::string name, const Image& image,
                                Exported& exported) {
  std::ranges::replace(name, '\\', '/');
  const std::string stem = fs::path(name).stem().string();
  for (int copy = 1;; ++copy) {
    const std::string file = copy == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, copy);
    const fs::path path = folder / file;
    std::error_code unreadable;
    // A link may lead to where the effect cannot read.
    if (fs::is_symlink(path, unreadable)) continue;
    if (fs::exists(path, unreadable)) {
      const auto present = read_image(path);
      if (present && *present == image) return file;
      continue;
    }
    if (const Status status = write_png(path.string(), image); !status) return status.error();
    if (copy > 1) {
      exported.notes.push_back(
          {fmt::format("this is another image, so the effect's is written as {}", file),
           (folder / (stem + ".png")).string()});
    }
    exported.files.push_back(path.string());
    return file;
  }
}

Status store_text(const std::string& path, const std::string& text, bool force) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable)) return write_file(path, text);
  if (const auto present = read_file(path); present && *present == text) return {};
  if (force) return write_file(path, text);
  return Error{"this exists already, and is left as it is; --force replaces it", path};
}

Error withdraw(const Exported& exported, const Error& cause) {
  std::error_code ignored;
  for (const std::string& file : exported.files) fs::remove(file, ignored);
  return cause;
}

/// A warning quotes the foreign file, and TOML allows only valid UTF-8 with no control character.
std::string comment_line(const std::string& text) {
  std::string line = "# " + text;
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  if (!parse_effect(line + "\n[[layer]]\ntype = 'sprite'")) {
    std::ranges::replace_if(
        line, [](unsigned char c) { return c > 0x7f; }, '?');
  }
  return line + '\n';
}

}  // namespace

std::string text_with_warnings(const Effect& effect) {
  if (effect.warnings.empty()) return write_effect(effect);
  std::string text = "# Warnings from the import:\n";
  for (Error warning : effect.warnings) {
    warning.file = fs::path(warning.file).filename().string();
    text += comment_line(warning.text());
  }
  return text + '\n' + write_effect(effect);
}

Result<Exported> export_textures(Effect& effect, const std::string& output) {
  if (const Status status = read_images(effect); !status) return status.error();
  Exported exported;
  Value root = effect.root;
  for (Value* name : image_names(root)) {
    const auto image = effect.images.find(name->text());
    if (image == effect.images.end()) continue;  // It is built in.
    const auto stored =
        store_image(fs::path(output).parent_path(), image->first, image->second, exported);
    if (!stored) return withdraw(exported, stored.error());
    *name = *stored;
  }
  effect.root = std::move(root);
  effect.images.clear();
  effect.path = output;
  return exported;
}

Result<Exported> export_effect(Effect effect, const std::string& output, bool force) {
  if (const Status status = read_images(effect); !status) return status.error();
  const Result<Belongings> others = belongings_of(effect);
  if (!others) return others.error();
  auto copied = write_beside(*others, output);
  if (!copied) return copied.error();
  auto exported = export_textures(effect, output);
  if (!exported) return withdraw({*copied}, exported.error());
  exported->files.insert(exported->files.end(), copied->begin(), copied->end());
  if (const Status status = store_text(output, text_with_warnings(effect), force); !status) {
    return withdraw(*exported, status.error());
  }
  exported->files.push_back(output);
  return exported;
}

}  // namespace virga::apps
