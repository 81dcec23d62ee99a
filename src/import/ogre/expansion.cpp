#include "import/ogre/expansion.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "import/limits.hpp"

namespace virga::importer::ogre {
namespace {

struct Variables {
  const Variables* outer = nullptr;
  std::map<std::string, std::string> own{};

  void take_from(const Node& block) {
    for (const Node& line : block.children) {
      if (line.keyword != "set" || line.values.empty()) continue;
      own[line.values.front()] = line.name().erase(0, line.values.front().size());
    }
  }

  [[nodiscard]] const std::string* find(const std::string& name) const {
    if (const auto found = own.find(name); found != own.end()) return &found->second;
    return outer != nullptr ? outer->find(name) : nullptr;
  }
};

// What follows `emitter` or `affector` is a type.
std::string_view own_name(const Node& block) {
  const bool typed = block.keyword == "emitter" || block.keyword == "affector";
  return typed || block.values.empty() ? std::string_view() : block.values.front();
}

// Whether `name` fits `pattern`, in which a star stands for any text.
bool fits(std::string_view name, std::string_view pattern) {
  const std::size_t first = pattern.find('*'), last = pattern.rfind('*');
  if (first == pattern.npos) return name == pattern;
  const std::string_view head = pattern.substr(0, first), tail = pattern.substr(last + 1);
  if (name.size() < head.size() + tail.size() || !name.starts_with(head) || !name.ends_with(tail))
    return false;
  name = name.substr(head.size(), name.size() - head.size() - tail.size());
  for (std::size_t at = first + 1; at <= last; at = pattern.find('*', at) + 1) {
    const std::string_view part = pattern.substr(at, pattern.find('*', at) - at);
    const std::size_t found = name.find(part);
    if (found == name.npos) return false;
    name.remove_prefix(found + part.size());
  }
  return true;
}

class Expander {
 public:
  explicit Expander(const FindParent& find_parent) : find_parent_(find_parent) {}

  Node inherit(const Node& node, std::size_t depth) {
    Node result{node.keyword, node.values, node.place, node.is_block};
    if (depth > kScriptNesting) {
      fail(node.place,
           join("blocks and their parents go round in a circle, or deeper than the limit of ",
                kScriptNesting));
    }
    if (!spend(node.place, bytes_of(result))) return result;
    for (const Node& child : node.children)
      result.children.push_back(inherit(child, depth + (child.is_block ? 1 : 0)));
    for (std::size_t i = 0; i < node.parents.size() && !error; ++i) {
      const Node* parent = find_parent_(node.parents[i], &node);
      if (parent == nullptr) {
        fail(node.place, "the parent " + quote(node.parents[i]) +
                             " is not found; --resources names folders to search");
      } else {
        result.children =
            overlaid(inherit(*parent, depth + 1).children, std::move(result.children), node.place);
      }
    }
    return result;
  }

  void substitute(Node& block, const Variables& outer) {
    Variables variables{&outer};
    variables.take_from(block);
    std::erase_if(block.children, [](const Node& line) { return line.keyword == "set"; });
    for (Node& child : block.children) {
      std::vector<std::string> values;
      for (const std::string& value : child.values)
        write_out(value, variables, child.place, values, 0);
      child.values = std::move(values);
      if (child.is_block) substitute(child, variables);
    }
  }

  std::optional<Error> error;

 private:
  void fail(Place place, std::string message) {
    if (!error) error = place.error(std::move(message));
  }

  static std::size_t bytes_of(const Node& node) {
    std::size_t bytes = sizeof(Node) + node.keyword.size();
    for (const std::string& value : node.values) bytes += sizeof(std::string) + value.size();
    for (const Node& child : node.children) bytes += bytes_of(child);
    return bytes;
  }

  bool spend(Place place, std::size_t bytes) {
    if ((spent_ += bytes) > kExpandedBytes) {
      fail(place, "with its parents and variables written out, the block passes " +
                      limit_text(kExpandedBytes));
    }
    return !error;
  }

  // Inherited lines come first, so that a block's own win. An inner block amends the inherited one
  // of its name, or if it has none, the next unnamed one of its kind.
  std::vector<Node> overlaid(std::vector<Node> inherited, std::vector<Node> own, Place place) {
    std::vector<std::size_t> unmatched;
    for (std::size_t i = 0; i < inherited.size(); ++i) {
      if (inherited[i].is_block) unmatched.push_back(i);
    }
    std::size_t blocks = unmatched.size();
    for (Node& node : own) {
      const std::string name(own_name(node));
      const bool wild = node.is_block && name.find('*') != name.npos;
      bool matched = false;
      for (std::size_t i = 0; node.is_block && i < unmatched.size() && (wild || !matched); ++i) {
        Node& old = inherited[unmatched[i]];
        if (!spend(place, 1 + name.size() + own_name(old).size())) return {};
        if (old.keyword != node.keyword || !fits(own_name(old), name)) continue;
        if (!spend(place, bytes_of(node))) return {};
        matched = true;
        old.children = overlaid(std::move(old.children), node.children, place);
        if (wild) continue;
        old.values = node.values;
        old.place = node.place;
        unmatched.erase(unmatched.begin() + static_cast<std::ptrdiff_t>(i));
      }
      if (matched || wild) continue;
      blocks += node.is_block ? 1 : 0;
      inherited.push_back(std::move(node));
    }
    if (blocks > kBlocksInABlock)
      fail(place,
           join("the block inherits its way past the limit of ", kBlocksInABlock, " inner blocks"));
    spend(place, inherited.size() * sizeof(Node));
    return inherited;
  }

  void write_out(const std::string& word, const Variables& variables, Place place,
                 std::vector<std::string>& values, std::size_t depth) {
    if (!spend(place, sizeof(std::string) + word.size())) return;
    if (!word.starts_with('$')) return values.push_back(word);
    const std::string* text = variables.find(word);
    if (text == nullptr) return fail(place, "the variable " + quote(word) + " is not set");
    if (depth == kScriptNesting)
      return fail(place, "the variable " + quote(word) + " is set in terms of itself");
    if (!spend(place, text->size())) return;
    std::istringstream words(*text);
    for (std::string part; words >> part;) write_out(part, variables, place, values, depth + 1);
  }

  const FindParent& find_parent_;
  std::size_t spent_ = 0;
};

}  // namespace

Result<Node> expanded(const Node& block, std::span<const Node* const> scripts,
                      const FindParent& find_parent) {
  Variables globals;
  for (const Node* script : scripts) globals.take_from(*script);
  Expander expander(find_parent);
  Node result = expander.inherit(block, 1);
  expander.substitute(result, globals);
  if (expander.error) return *expander.error;
  return result;
}

}  // namespace virga::importer::ogre
