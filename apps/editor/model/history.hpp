// A text with its past, for undo and redo.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace virga::editor {

class History {
 public:
  explicit History(std::string text = {}) : text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Changes with one `label` are one step, until `seal`.
  void change(std::string text, const std::string& label);
  void seal() { open_ = false; }

  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

 private:
  /// What turns the present text into another.
  struct Splice {
    std::size_t at = 0, length = 0;
    std::string text{};
  };

  void travel(std::vector<Splice>& from, std::vector<Splice>& to);

  std::string text_;
  std::vector<Splice> past_, future_;
  std::string label_;
  bool open_ = false;  ///< Whether the last step may still grow.
};

}  // namespace virga::editor
