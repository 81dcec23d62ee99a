#include "editor/model/syntax.hpp"

#include <algorithm>

#include "tomlplusplus.hpp"

namespace virga::editor {
namespace {

class Mapper {
 public:
  explicit Mapper(std::string_view text) : text_(text) {
    for (std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < text.size(); ++at) {
      if ((text[at] & 0xc0) != 0x80) letters_.push_back(at);
      if (text[at] == '\n') lines_.push_back(letters_.size());
    }
    letters_.push_back(text.size());
  }

  [[nodiscard]] Node top(const toml::table& table) const {
    Node root = map(table);
    root.form = Node::Form::Headed;
    root.begin = root.end = letters_[0];
    return root;
  }

 private:
  /// toml++ counts code points, from 1.
  [[nodiscard]] std::size_t offset(const toml::source_position& at) const {
    const std::size_t line = std::clamp<std::size_t>(at.line, 1, lines_.size()) - 1;
    return letters_[std::min(lines_[line] + std::max(at.column, 1u) - 1, letters_.size() - 1)];
  }

  [[nodiscard]] Node map(const toml::node& source) const {
    Node node{.form = Node::Form::Plain,
              .begin = offset(source.source().begin),
              .end = offset(source.source().end)};
    if (const toml::array* array = source.as_array()) {
      for (const toml::node& item : *array) node.children.push_back(map(item));
      if (!array->empty() && node.children[0].form != Node::Form::Plain) {
        node.form = Node::Form::Implied;
      }
    } else if (const toml::table* table = source.as_table()) {
      for (const auto& [key, value] : *table) {
        node.children.push_back(map(value));
        node.children.back().key = key.str();
      }
      if (table->is_inline()) return node;
      // A table that a heading only passes through is given that heading's place.
      node.form = Node::Form::Implied;
      if (text_.substr(node.begin).starts_with('[') &&
          !std::ranges::binary_search(node.headings(), node.begin)) {
        node.form = Node::Form::Headed;
      }
    }
    return node;
  }

  std::string_view text_;
  std::vector<std::size_t> letters_;   ///< The first byte of each code point.
  std::vector<std::size_t> lines_{0};  ///< The first code point of each line.
};

}  // namespace

const Node* Node::find(const Path& path) const {
  const Node* at = this;
  for (const Path::Step& step : path.steps) {
    const std::vector<Node>& all = at->children;
    const auto* index = std::get_if<std::size_t>(&step);
    const auto found = index != nullptr
                           ? all.begin() + static_cast<std::ptrdiff_t>(std::min(*index, all.size()))
                           : std::ranges::find(all, std::get<std::string>(step), &Node::key);
    if (found == all.end()) return nullptr;
    at = &*found;
  }
  return at;
}

std::vector<const Node*> Node::leaves() const {
  std::vector<const Node*> all;
  for (const Node& child : children) {
    if (child.form == Form::Plain) all.push_back(&child);
    if (child.form != Form::Implied) continue;
    for (const Node* leaf : child.leaves()) all.push_back(leaf);
  }
  std::ranges::sort(all, {}, &Node::begin);
  return all;
}

std::vector<std::size_t> Node::headings() const {
  std::vector<std::size_t> all;
  if (form == Form::Plain) return all;
  if (form == Form::Headed) all.push_back(begin);
  for (const Node& child : children) {
    for (const std::size_t heading : child.headings()) all.push_back(heading);
  }
  std::ranges::sort(all);
  return all;
}

std::optional<Node> map_text(std::string_view text) {
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed) return std::nullopt;
  return Mapper(text).top(parsed.table());
}

}  // namespace virga::editor
