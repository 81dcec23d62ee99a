#include "editor/model/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/model/patch.hpp"

namespace virga::editor {

void Document::parse() {
  ++revision_;
  Result<Effect> parsed = parse_effect(text(), source_);
  broken_ = parsed ? std::nullopt : std::optional(parsed.error());
  if (!parsed) return;
  parsed->images = images_;
  parsed->folders = folders_;
  effect_ = std::make_shared<const Effect>(*std::move(parsed));
}

void Document::allow_folder(const std::string& folder) {
  folders_.push_back(folder);
  parse();
}

void Document::change(std::string text, const std::string& label) {
  if (text == history_.text()) return;
  history_.change(std::move(text), label);
  parse();
}

Status Document::editable() const {
  if (broken_) return Error{"the text has an error, which must be mended first"};
  return {};
}

Status Document::apply(std::string text, const std::string& label) {
  if (const Result<Effect> parsed = parse_effect(text); !parsed) {
    return Error{parsed.error().message};
  }
  change(std::move(text), label);
  return {};
}

Status Document::set(const Path& path, const Value& value) {
  if (broken_) return editable();
  return apply(patch::set(text(), effect_->root, path, value), path.text());
}

Status Document::remove(const Path& path) {
  if (broken_) return editable();
  if (path == Path() / "layer" / 0 && effect_->root.find("layer")->items().size() == 1) {
    return Error{"an effect needs at least one layer"};
  }
  return apply(patch::remove(text(), path), "remove " + path.text());
}

Status Document::move(const Path& item, std::size_t to) {
  if (broken_) return editable();
  return apply(patch::move(text(), item, to), "move in " + item.parent().text());
}

std::string Document::free_name(const Path& list, const std::string& wanted) const {
  const Value* items = value_at(effect_->root, list);
  const auto is_taken = [&](const std::string& name) {
    return items != nullptr && std::ranges::any_of(items->items(), [&](const Value& item) {
             return text_in(item, "name") == name;
           });
  };
  const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789 ") + 1);
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

Status Document::duplicate(const Path& item) {
  if (broken_) return editable();
  const Value* original = value_at(effect_->root, item);
  if (original == nullptr) return Error{"there is no " + item.text()};
  std::string doubled = patch::duplicate(text(), item);
  const Result<Effect> parsed = parse_effect(doubled);
  if (const std::string name = text_in(*original, "name"); parsed && !name.empty()) {
    doubled = patch::set(doubled, parsed->root, item.parent() / (*item.index() + 1) / "name",
                         free_name(item.parent(), name));
  }
  return apply(std::move(doubled), "duplicate " + item.text());
}

Status Document::append(const Path& list, Value item) {
  if (broken_) return editable();
  if (const std::string name = text_in(item, "name"); !name.empty()) {
    item.set("name", free_name(list, name));
  }
  const Value* items = value_at(effect_->root, list);
  return set(list / (items != nullptr ? items->items().size() : 0), item);
}

void Document::set_text(std::string text) { change(std::move(text), "typing"); }

void Document::undo() {
  history_.undo();
  parse();
}

void Document::redo() {
  history_.redo();
  parse();
}

}  // namespace virga::editor
