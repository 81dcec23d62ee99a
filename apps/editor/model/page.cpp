#include "editor/model/page.hpp"

#include <algorithm>
#include <utility>

namespace virga::editor {

std::string with_line_ends(std::string_view text, std::string_view ending) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') {
      out += ending;
    } else if (!text.substr(i).starts_with("\r\n")) {
      out += text[i];
    }
  }
  return out;
}

std::string_view line_end_of(std::string_view text) {
  const std::size_t at = text.find('\n');
  return at != std::string_view::npos && text.substr(0, at).ends_with('\r') ? "\r\n" : "\n";
}

Page::Page(std::string text) : text_(std::move(text)), line_end_(line_end_of(text_)) { remap(); }

void Page::remap() {
  root_ = map_text(text_).value_or(Node{});
  blocks_.clear();
  find_blocks(root_);
  std::sort(blocks_.begin() + 1, blocks_.end(),
            [](const Block& a, const Block& b) { return a.heading < b.heading; });
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    std::size_t& end = blocks_[i].span.end;
    std::size_t limit = text_.size();
    if (i + 1 < blocks_.size()) {
      limit = blocks_[i + 1].span.begin = comments_above(blocks_[i + 1].heading, end);
    }
    while (end < limit && text_[past_spaces(end)] == '#') end = next_line(end);
  }
}

void Page::find_blocks(const Node& node) {
  if (node.form == Node::Form::Plain) return;
  if (node.form == Node::Form::Headed) {
    const std::vector<const Node*> leaves = node.leaves();
    const std::size_t bare_end = &node == &root_ ? node.begin : next_line(node.begin);
    blocks_.push_back(
        {node.begin, {node.begin, leaves.empty() ? bare_end : next_line(leaves.back()->end)}});
  }
  for (const Node& child : node.children) find_blocks(child);
}

void Page::splice(Span span, std::string_view text) {
  text_.replace(span.begin, span.end - span.begin, with_line_ends(text, line_end_));
}

std::string_view Page::view(Span span) const {
  return std::string_view(text_).substr(span.begin, span.end - span.begin);
}

std::size_t Page::line_start(std::size_t at) const {
  return std::max(view({0, at}).rfind('\n') + 1, root_.begin);
}

std::size_t Page::next_line(std::size_t at) const {
  return std::min(text_.find('\n', at), text_.size() - 1) + 1;
}

std::size_t Page::past_spaces(std::size_t at) const {
  return std::min(text_.find_first_not_of(" \t", at), text_.size());
}

std::string Page::indent(std::size_t at) const {
  return std::string(view({line_start(at), past_spaces(line_start(at))}));
}

bool Page::is_blank(std::size_t line) const {
  const char first = text_[past_spaces(line)];
  return first == '\r' || first == '\n';
}

std::size_t Page::comments_above(std::size_t at, std::size_t limit) const {
  std::size_t top = line_start(at);
  while (top > limit && line_start(top - 1) >= limit &&
         text_[past_spaces(line_start(top - 1))] == '#') {
    top = line_start(top - 1);
  }
  return top;
}

void Page::replace(const Node& plain, std::string_view text) {
  splice({plain.begin, plain.end}, text);
  remap();
}

void Page::add_statement(const Node& table, const Node* leaf, std::string_view statement) {
  const bool first_of_file = leaf == nullptr && &table == &root_;
  const std::size_t at =
      first_of_file ? blocks_[0].span.end : next_line(leaf != nullptr ? leaf->end : table.begin);
  std::string line = at == line_start(at) ? "" : "\n";
  if (!first_of_file) line += indent(leaf != nullptr ? leaf->begin : table.begin);
  splice({at, at}, line.append(statement).append("\n"));
  remap();
}

void Page::remove_statement(const Node& leaf) {
  splice({line_start(leaf.begin), next_line(leaf.end)}, "");
  remap();
}

std::vector<Page::Entry> Page::entries(const Node& holder) const {
  const auto past_gaps = [this](std::size_t at) {
    while (is_blank(at) || text_[past_spaces(at)] == '#') at = next_line(at);
    return past_spaces(at);
  };
  std::vector<Entry> all;
  std::size_t separator = holder.begin;
  for (const Node* leaf : holder.leaves()) {
    Entry entry{.span = {past_gaps(separator + 1), leaf->end}};
    separator = past_gaps(leaf->end);
    if (text_[separator] == ',') entry.comma = separator;
    const std::size_t rest = past_spaces(leaf->end) == entry.comma ? entry.comma + 1 : leaf->end;
    entry.starts_line = past_spaces(line_start(entry.span.begin)) == entry.span.begin;
    entry.alone = entry.starts_line && (is_blank(rest) || text_[past_spaces(rest)] == '#');
    all.push_back(entry);
  }
  return all;
}

std::size_t Page::top_of(const Node& holder, std::size_t index) const {
  const std::vector<Entry> all = entries(holder);
  return comments_above(all[index].span.begin, index > 0 ? all[index - 1].span.end : holder.begin);
}

Clipping Page::copy_entry(const Node& holder, std::size_t index) const {
  const Entry entry = entries(holder)[index];
  Clipping clipping{.text = std::string(view(entry.span))};
  if (!entry.alone) return clipping;
  clipping.above = view({top_of(holder, index), line_start(entry.span.begin)});
  const std::size_t line_end = text_.find_first_of("\r\n", entry.span.end);
  clipping.beside = view({entry.comma < line_end ? entry.comma + 1 : entry.span.end, line_end});
  return clipping;
}

void Page::add_entry(const Node& holder, std::size_t index, const Clipping& entry) {
  const std::vector<Entry> all = entries(holder);
  const auto put = [this](std::size_t at, const std::string& text) { splice({at, at}, text); };
  const auto line = [&](const Entry& like, bool comma) {
    return entry.above + indent(like.span.begin) + entry.text + (comma ? "," : "") + entry.beside +
           "\n";
  };
  // Among entries that share a line, a comment ends that line.
  const std::string lead = entry.above.empty() ? "" : "\n" + entry.above;
  const std::string tail = entry.beside.find('#') == std::string::npos ? "" : entry.beside + "\n";
  if (all.empty() && text_[holder.begin] == '{') {
    splice({holder.begin, holder.end}, "{ " + entry.text + " }");
  } else if (all.empty()) {
    put(holder.begin + 1, lead + entry.text + tail);
  } else if (index < all.size() && all[index].starts_line) {
    put(top_of(holder, index), line(all[index], true));
  } else if (index < all.size()) {
    put(all[index].span.begin, lead + entry.text + "," + (tail.empty() ? " " : tail));
  } else if (const Entry& last = all.back(); last.alone && last.comma == std::string::npos) {
    put(next_line(last.span.end), line(last, false));
    put(last.span.end, ",");
  } else if (last.alone) {
    put(next_line(last.comma), line(last, true));
  } else {
    put(last.span.end, ", " + lead + entry.text + tail);
  }
  remap();
}

void Page::remove_entry(const Node& holder, std::size_t index) {
  const std::vector<Entry> all = entries(holder);
  const Entry& entry = all[index];
  Span cut = entry.span;
  if (entry.alone) cut = {top_of(holder, index), next_line(cut.end)};
  // Later cuts come first, which leaves the earlier places as they are.
  if (entry.comma != std::string::npos) {
    if (entry.comma >= cut.end) splice({entry.comma, past_spaces(entry.comma + 1)}, "");
    splice(cut, "");
  } else {
    if (!entry.alone) cut.begin = view({0, cut.begin}).find_last_not_of(" \t") + 1;
    splice(cut, "");
    if (index > 0) splice({all[index - 1].comma, all[index - 1].comma + 1}, "");
  }
  remap();
}

std::vector<Span> Page::blocks(const Node& node) const {
  const std::vector<std::size_t> own = node.headings();
  std::vector<Span> runs;
  bool running = false;
  for (std::size_t i = &node == &root_ ? 0 : 1; i < blocks_.size(); ++i) {
    const bool is_own = std::ranges::binary_search(own, blocks_[i].heading);
    if (is_own && !running) runs.push_back(blocks_[i].span);
    if (is_own) runs.back().end = blocks_[i].span.end;
    running = is_own;
  }
  return runs;
}

std::string Page::copy_blocks(const Node& node) const {
  std::string all;
  for (const Span run : blocks(node)) all.append(all.empty() ? "" : "\n").append(view(run));
  return all.ends_with('\n') ? all : all + '\n';
}

void Page::add_blocks(std::size_t at, std::string_view blocks) {
  std::string text = at == line_start(at) ? "" : "\n";
  if (at > root_.begin && !is_blank(line_start(at - 1))) text += '\n';
  text += blocks;
  if (at < text_.size() && !is_blank(at)) text += '\n';
  splice({at, at}, text);
  remap();
}

void Page::remove_blocks(const Node& node) {
  const std::vector<Span> runs = blocks(node);
  for (std::size_t i = runs.size(); i-- > 0;) {
    // One of the blank lines round it goes too.
    Span cut = runs[i];
    const bool blank_above = cut.begin > root_.begin && is_blank(line_start(cut.begin - 1));
    if (blank_above && (cut.end == text_.size() || is_blank(cut.end))) {
      cut.begin = line_start(cut.begin - 1);
    } else if (cut.begin == root_.begin && is_blank(cut.end)) {
      cut.end = next_line(cut.end);
    }
    splice(cut, "");
  }
  remap();
}

}  // namespace virga::editor
