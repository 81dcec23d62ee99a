#include "editor/model/history.hpp"

#include <algorithm>

namespace virga::editor {

void History::change(std::string text, const std::string& label) {
  if (text == text_) return;
  if (open_ && label == label_) undo();
  future_.clear();
  label_ = label;
  // A drag that comes back to where it began leaves no step.
  open_ = text != text_;
  if (!open_) return;
  const std::size_t shorter = std::min(text.size(), text_.size());
  std::size_t head = 0, tail = 0;
  while (head < shorter && text[head] == text_[head]) ++head;
  while (head + tail < shorter && text[text.size() - 1 - tail] == text_[text_.size() - 1 - tail])
    ++tail;
  past_.push_back(
      {head, text.size() - head - tail, text_.substr(head, text_.size() - head - tail)});
  text_ = std::move(text);
}

void History::travel(std::vector<Splice>& from, std::vector<Splice>& to) {
  open_ = false;
  if (from.empty()) return;
  const Splice& splice = from.back();
  to.push_back({splice.at, splice.text.size(), text_.substr(splice.at, splice.length)});
  text_.replace(splice.at, splice.length, splice.text);
  from.pop_back();
}

}  // namespace virga::editor
