#include "import/ogre/resources.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "import/ogre/expansion.hpp"
#include "import/texture.hpp"
#include "import/words.hpp"

namespace virga::importer::ogre {
namespace {

constexpr const char* kNotFound = "it is not found; --resources names folders to search";

const Node* material_in(const Node& script, const std::string& name, const Node* except) {
  for (const Node* block : script.blocks("material")) {
    if (block != except && block->name() == name) return block;
  }
  return nullptr;
}

}  // namespace

Result<Resources> Resources::open(const std::string& path, const OpenDef& def) {
  Resources resources(path, def.reader);
  const auto add = [&](std::vector<std::string>& paths) {
    std::ranges::sort(paths);
    for (std::string& file : paths) {
      if (extension_of(file) == ".material") resources.material_files_.push_back(file);
      resources.files_.emplace(lower_case(name_of(file)), file);
    }
  };
  // A host's reader may serve folders that the lister does not know.
  if (auto beside = def.lister(folder_of(path), false)) add(*beside);
  for (const std::string& folder : def.resources) {
    auto tree = def.lister(folder, true);
    if (!tree) return tree.error();
    add(*tree);
  }
  return resources;
}

const Result<Node>& Resources::script(const std::string& path) {
  const auto [entry, is_new] = scripts_.try_emplace(path, Error{});
  if (is_new) {
    const Result<std::string> bytes = reader_(path);
    entry->second = bytes ? parse_script(*bytes, entry->first) : Error{bytes.error().message, path};
  }
  return entry->second;
}

// Scripts from Windows often differ from their files in letter case.
std::string Resources::path_of(std::string_view name) const {
  const std::string bare = name_of(name);
  const auto [first, last] = files_.equal_range(lower_case(bare));
  if (first == last) return folder_of(path_) + bare;
  const auto exact =
      std::find_if(first, last, [&](const auto& file) { return name_of(file.second) == bare; });
  return (exact != last ? exact : first)->second;
}

// Nearest first. An import that cannot be read shows when something of it is missed.
std::vector<const Node*> Resources::with_imports(const Node& first) {
  std::vector<const Node*> all{&first};
  std::set<const Node*> seen{&first};
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const Node& line : all[i]->children) {
      if (line.keyword != "import" || line.values.empty()) continue;
      const Result<Node>& other = script(path_of(line.values.back()));
      if (other && seen.insert(&*other).second) all.push_back(&*other);
    }
  }
  return all;
}

// Only files that hold the name are parsed, so that a broken one matters only if it is needed.
Result<const Node*> Resources::find_material(const std::string& name, const Node* except) {
  if (const Node* own = material_in(*script(path_), name, except)) return own;
  Error why{kNotFound};
  for (const std::string& path : material_files_) {
    const Result<std::string> bytes = reader_(path);
    if (!bytes || (as_utf8(*bytes) && bytes->find(name) == std::string::npos)) continue;
    const Result<Node>& parsed = script(path);
    if (!parsed) {
      why = parsed.error();
    } else if (const Node* found = material_in(*parsed, name, except)) {
      return found;
    }
  }
  return why;
}

Result<Node> Resources::expand(const Node& block) {
  std::vector<const Node*> scripts = with_imports(*script(std::string(block.place.file)));
  std::multimap<std::string, const Node*> named;
  for (const Node* file : scripts) {
    for (const Node& node : file->children) {
      if (node.is_block) named.emplace(node.name(), &node);
    }
  }
  std::ranges::reverse(scripts);
  return expanded(block, scripts, [&](const std::string& name, const Node* except) -> const Node* {
    for (auto [at, end] = named.equal_range(name); at != end; ++at) {
      if (at->second != except) return at->second;
    }
    // Before imports came, a parent could be in any file.
    const Result<const Node*> found = find_material(name, except);
    return found ? named.emplace(name, *found)->second : nullptr;
  });
}

Result<Node> Resources::material(const std::vector<std::string>& words) {
  const Node whole{.keyword = {}, .values = words};
  Result<const Node*> found = find_material(whole.name(), nullptr);
  if (!found && words.size() > 1) found = find_material(words.front(), nullptr);
  if (found) return expand(**found);
  if (extension_of(words.front()) != ".material") return found.error();

  const Result<Node>& file = script(path_of(words.front()));
  if (!file) return file.error();
  const std::vector<const Node*> materials = file->blocks("material");
  if (materials.empty()) return Error{"that file holds no material"};
  return expand(*materials.front());
}

Result<Image> Resources::image(std::string_view name) const {
  const Result<std::string> bytes = reader_(path_of(name));
  if (!bytes)
    return Error{files_.contains(lower_case(name_of(name))) ? bytes.error().message : kNotFound};
  Result<Texture> texture = decode_texture(*bytes);
  if (!texture) return texture.error();
  return std::move(texture->image);
}

}  // namespace virga::importer::ogre
