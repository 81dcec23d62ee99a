// A TOML text as lines, comments and headed blocks, with the small cuts that a patch is made of.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/syntax.hpp"

namespace virga::editor {

struct Span {
  std::size_t begin = 0, end = 0;
};

/// An item of a list as it is written.
struct Clipping {
  std::string text{};
  std::string above{};   ///< Whole lines of comment.
  std::string beside{};  ///< A comment after it, with the spaces before that.
};

/// `text` with each line ending in `ending`.
std::string with_line_ends(std::string_view text, std::string_view ending);
/// That of the first line.
std::string_view line_end_of(std::string_view text);

/// Every change maps the text anew, which ends all `Node`s that were found before.
class Page {
 public:
  explicit Page(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Node& root() const { return root_; }

  void replace(const Node& plain, std::string_view text);

  // Statements: `key = value`, on lines of their own.

  /// Adds one after `leaf`, or else as the first of `table`.
  void add_statement(const Node& table, const Node* leaf, std::string_view statement);
  void remove_statement(const Node& leaf);

  // Entries: what stands between the commas of a plain list or table.

  [[nodiscard]] Clipping copy_entry(const Node& holder, std::size_t index) const;
  void add_entry(const Node& holder, std::size_t index, const Clipping& entry);
  void remove_entry(const Node& holder, std::size_t index);

  // Blocks: a heading with its statements, and the comments that touch them.

  /// Those of `node` and of all inside it. Neighbours are joined, with what lies between them.
  [[nodiscard]] std::vector<Span> blocks(const Node& node) const;
  [[nodiscard]] std::string copy_blocks(const Node& node) const;
  /// `at` is where a block begins or ends.
  void add_blocks(std::size_t at, std::string_view blocks);
  void remove_blocks(const Node& node);

 private:
  struct Block {
    std::size_t heading = 0;
    Span span{};
  };
  struct Entry {
    Span span{};
    std::size_t comma = std::string::npos;
    bool starts_line = false;
    bool alone = false;  ///< On its lines, but for its comma and a comment.
  };

  void remap();
  void find_blocks(const Node& node);
  void splice(Span span, std::string_view text);
  [[nodiscard]] std::vector<Entry> entries(const Node& holder) const;

  [[nodiscard]] std::string_view view(Span span) const;
  [[nodiscard]] std::size_t line_start(std::size_t at) const;
  [[nodiscard]] std::size_t next_line(std::size_t at) const;
  [[nodiscard]] std::size_t past_spaces(std::size_t at) const;
  [[nodiscard]] std::string indent(std::size_t at) const;
  [[nodiscard]] bool is_blank(std::size_t line) const;
  /// The start of the comments just above the line of `at`, going no higher than `limit`.
  [[nodiscard]] std::size_t comments_above(std::size_t at, std::size_t limit) const;
  /// The same for an entry.
  [[nodiscard]] std::size_t top_of(const Node& holder, std::size_t index) const;

  std::string text_;
  std::string_view line_end_;
  Node root_;
  std::vector<Block> blocks_;  ///< In the text's order. The first is the top level's.
};

}  // namespace virga::editor
