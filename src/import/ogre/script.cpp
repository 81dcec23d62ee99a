#include "import/ogre/script.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "import/limits.hpp"

namespace virga::importer::ogre {
namespace {

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

struct Word {
  std::string_view text;
  bool quoted = false;
};

class ScriptParser {
 public:
  ScriptParser(std::string_view text, std::string_view path) : rest_(text), here_{path, 1} {
    open_.push_back({.keyword = {}, .place = {path, 0}, .is_block = true});
  }

  Result<Node> parse() && {
    while (!rest_.empty() && !error_) step();
    end_statement();
    if (open_.size() > 1) {
      fail(open_.back().place,
           "the block of " + quote(open_.back().keyword) + " has no closing '}'");
    }
    if (error_) return *error_;
    return std::move(open_.front());
  }

 private:
  void fail(Place place, std::string message) {
    if (!error_) error_ = place.error(std::move(message));
  }

  void skip(std::size_t count) {
    const std::string_view passed = rest_.substr(0, count);
    for (std::size_t i = 0; i < passed.size(); ++i) {
      const bool ends_line =
          passed[i] == '\n' || (passed[i] == '\r' && rest_.substr(i + 1, 1) != "\n");
      here_.line += ends_line ? 1 : 0;
      line_ended_ = line_ended_ || ends_line;
    }
    rest_.remove_prefix(passed.size());
  }

  // The length of the space that `text` starts with.
  static std::size_t space_in(std::string_view text) {
    if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
    return static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
  }

  // The slashes of "file://name" start no comment.
  [[nodiscard]] bool ends_word(std::size_t at) const {
    const std::string_view text = rest_.substr(at);
    const bool comment = text.starts_with("//") && rest_[at - 1] != ':' && rest_[at - 1] != '/';
    return space_in(text) > 0 || text.front() == '{' || text.front() == '}' || comment;
  }

  void step() {
    if (const std::size_t space = space_in(rest_); space > 0) {
      skip(space);
    } else if (rest_.starts_with("//")) {
      skip(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == rest_.npos) return fail(here_, "the comment has no closing '*/'");
      skip(end + 2);
    } else if (rest_.starts_with("<<<<<<<") || rest_.starts_with(">>>>>>>")) {
      fail(here_, "the script holds an unresolved merge conflict");
    } else if (rest_.front() == '{') {
      open_block();
    } else if (rest_.front() == '}') {
      close_block();
    } else if (rest_.front() == '"') {
      const std::size_t end = rest_.find_first_of("\"\r\n", 1);
      if (end == rest_.npos || rest_[end] != '"')
        return fail(here_, "the text has no closing '\"'");
      add_word({rest_.substr(1, end - 1), true});
      skip(end + 1);
    } else {
      std::size_t end = 1;
      while (end < rest_.size() && !ends_word(end)) ++end;
      add_word({rest_.substr(0, end)});
      skip(end);
    }
  }

  // A statement stays open until the next word, since a '{' on a later line makes it a header.
  void add_word(Word word) {
    if (std::exchange(line_ended_, false)) end_statement();
    if (words_.empty()) start_ = here_;
    if (words_.empty() && ++statements_ > kScriptLines)
      fail(here_, join("the script has more than the limit of ", kScriptLines, " lines"));
    words_.push_back(word);
  }

  void end_statement() {
    if (words_.empty()) return;
    Node node{.keyword = std::string(words_.front().text), .place = start_};
    for (std::size_t i = 1; i < words_.size(); ++i) node.values.emplace_back(words_[i].text);
    open_.back().children.push_back(std::move(node));
    words_.clear();
  }

  // [abstract] keyword [name] [: parents]
  [[nodiscard]] Node header() const {
    Node node{.keyword = {}, .place = start_, .is_block = true};
    std::vector<std::string>* list = &node.values;
    for (auto [text, quoted] : words_) {
      if (const std::size_t colon = text.find(':');
          !quoted && colon != text.npos && list != &node.parents) {
        if (colon > 0) list->emplace_back(text.substr(0, colon));
        list = &node.parents;
        text.remove_prefix(colon + 1);
      }
      if (!text.empty()) list->emplace_back(text);
    }
    node.is_abstract = node.values.size() > 1 && node.values.front() == "abstract";
    if (node.is_abstract) node.values.erase(node.values.begin());
    if (!node.values.empty()) {
      node.keyword = node.values.front();
      node.values.erase(node.values.begin());
    }
    return node;
  }

  void open_block() {
    if (words_.empty()) return fail(here_, "this '{' has no header before it");
    if (open_.size() > kScriptNesting) {
      return fail(here_, join("blocks are nested deeper than the limit of ", kScriptNesting));
    }
    open_.push_back(header());
    words_.clear();
    skip(1);
  }

  void close_block() {
    if (open_.size() == 1) return fail(here_, "this '}' closes no block");
    end_statement();
    Node block = std::move(open_.back());
    open_.pop_back();
    const auto blocks = std::ranges::count_if(block.children, &Node::is_block);
    if (std::cmp_greater(blocks, kBlocksInABlock)) {
      fail(block.place,
           join("the block holds more than the limit of ", kBlocksInABlock, " blocks"));
    }
    open_.back().children.push_back(std::move(block));
    skip(1);
  }

  std::string_view rest_;
  Place here_, start_;
  bool line_ended_ = false;
  std::size_t statements_ = 0;
  std::vector<Word> words_;
  std::vector<Node> open_;
  std::optional<Error> error_;
};

}  // namespace

std::string Node::name() const {
  std::string text;
  for (const std::string& value : values) append(text, text.empty() ? "" : " ", value);
  return text;
}

std::vector<const Node*> Node::blocks(std::string_view kind) const {
  std::vector<const Node*> found;
  for (const Node& child : children) {
    if (child.is_block && !child.is_abstract && child.keyword == kind) found.push_back(&child);
  }
  return found;
}

Result<Node> parse_script(std::string_view bytes, std::string_view path) {
  const Place file{path};
  if (bytes.size() > kScriptBytes)
    return file.error("the script is larger than " + limit_text(kScriptBytes));
  const Result<std::string_view> text = as_utf8(bytes);
  if (!text) return file.error(text.error().message);
  return ScriptParser(*text, path).parse();
}

}  // namespace virga::importer::ogre
