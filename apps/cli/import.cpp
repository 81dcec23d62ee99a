#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "cli/commands.hpp"
#include "common/output.hpp"
#include "virga/schema.hpp"

namespace virga::cli {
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

/// Puts an image in `folder`, and returns its file's name. Another effect's image may have the
/// same name, so a file that holds anything else is left alone.
Result<std::string> store_image(const fs::path& folder, const std::string& name,
                                const Image& image) {
  const std::string stem = fs::path(name).stem().string();
  for (int copy = 1;; ++copy) {
    const std::string file = copy == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, copy);
    const fs::path path = folder / file;
    std::error_code unreadable;
    if (fs::exists(fs::symlink_status(path, unreadable))) {
      const auto present = read_image(path);
      if (present && *present == image) return file;
      continue;
    }
    if (const Status status = apps::write_png(path.string(), image); !status) return status.error();
    if (copy > 1) {
      report({fmt::format("this is another image, so the effect's is written as {}", file),
              (folder / (stem + ".png")).string()},
             "note");
    }
    fmt::print("{}\n", path.string());
    return file;
  }
}

}  // namespace

Status import_effect(const std::string& file, const Options& options, const std::string& output) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  Effect& effect = input->effect;

  std::vector<Value*> names;
  find_image_names(effect.root, {&schema::effect(), 1}, names);
  for (Value* name : names) {
    const std::string& text = name->text();
    const std::optional<std::string> source = texture_file(effect, text);
    if (!source && !effect.images.contains(text)) continue;  // It is built in.
    const Result<Image> image = source ? read_image(*source) : effect.images.at(text);
    if (!image) return image.error();
    const auto stored = store_image(fs::path(output).parent_path(), source.value_or(text), *image);
    if (!stored) return stored.error();
    *name = *stored;
  }

  Status status = apps::write_file(output, write_effect(effect));
  if (status) fmt::print("{}\n", output);
  return status;
}

}  // namespace virga::cli
