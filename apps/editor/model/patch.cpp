#include "editor/model/patch.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/page.hpp"

namespace virga::editor::patch {
namespace {

using Form = Node::Form;

constexpr std::size_t kLineWidth = 100;

/// The keys of `path` from step `from` on, as a heading or a dotted key has them.
std::string dotted(const Path& path, std::size_t from = 0) {
  std::string all;
  for (std::size_t i = from; i < path.size(); ++i) {
    const auto* key = std::get_if<std::string>(&path.steps[i]);
    if (key != nullptr) all += (all.empty() ? "" : ".") + write_key(*key);
  }
  return all;
}

/// A table or list that holds just `value`, where `path` ends.
Value wrapped(const Path& path, const Value& value) {
  return path.index() ? Value::list({value}) : Value::table({{std::string(path.key()), value}});
}

/// The nearest of `path` and those above it that has text of its own.
Path host_of(const Page& page, Path path) {
  while (page.root().find(path)->form == Form::Implied) path = path.parent();
  return path;
}

void erase(Page& page, const Path& path) {
  const Node* node = page.root().find(path);
  if (node == nullptr || path.empty()) return;
  if (!node->headings().empty()) {
    const bool has_more = node->form == Form::Implied;
    page.remove_blocks(*node);
    if (has_more) erase(page, path);
  } else if (node->form == Form::Implied) {
    erase(page, path / node->children[0].key);
    erase(page, path);
  } else if (const Node& host = *page.root().find(host_of(page, path.parent()));
             host.form == Form::Headed) {
    page.remove_statement(*node);
  } else {
    const std::vector<const Node*> all = host.leaves();
    page.remove_entry(host, static_cast<std::size_t>(std::ranges::find(all, node) - all.begin()));
  }
}

Clipping copy_item(const Page& page, const Path& item) {
  const Node& list = *page.root().find(item.parent());
  if (list.form == Form::Plain) return page.copy_entry(list, *item.index());
  return {.text = page.copy_blocks(list.children[*item.index()])};
}

void paste_item(Page& page, const Path& item, const Clipping& clipping) {
  const Node& list = *page.root().find(item.parent());
  const std::size_t index = *item.index();
  if (list.form == Form::Plain) return page.add_entry(list, index, clipping);
  page.add_blocks(index < list.children.size() ? page.blocks(list.children[index]).front().begin
                                               : page.blocks(list).back().end,
                  clipping.text);
}

class Setter {
 public:
  Setter(Page& page, const Value& root) : page_(page), root_(root) {}

  void set(const Path& path, const Value& value) {
    const Value* old = value_at(root_, path);
    if (old == nullptr) return add(path, value);
    const Node* node = page_.root().find(path);
    if (node == nullptr || *old == value) return;
    if (old->is(Kind::Table) && value.is(Kind::Table)) {
      for (const auto& [key, inner] : value.entries()) set(path / key, inner);
      for (const auto& entry : old->entries()) {
        if (value.find(entry.key) == nullptr) erase(page_, path / entry.key);
      }
    } else if (old->is(Kind::List) && value.is(Kind::List)) {
      set_items(path, old->items(), value.items());
      if (value.items().size() > old->items().size()) wrap(path, value);
    } else if (node->form == Form::Plain) {
      page_.replace(*node, write_value(value));
    } else {
      erase(page_, path);
      add(path, value);
    }
  }

 private:
  void set_items(const Path& list, std::span<const Value> old, std::span<const Value> items) {
    std::size_t shared = std::min(old.size(), items.size());
    std::size_t tail = 0;
    while (tail < shared && old[old.size() - 1 - tail] == items[items.size() - 1 - tail]) ++tail;
    shared -= tail;
    for (std::size_t i = 0; i < shared; ++i) set(list / i, items[i]);
    for (std::size_t i = shared; i + tail < items.size(); ++i) add(list / i, items[i]);
    for (std::size_t i = shared; i + tail < old.size(); ++i) erase(page_, list / shared);
  }

  /// The value under headings, if that is how the library's writer would lay it out.
  [[nodiscard]] std::string headed(const Path& path, Value value) const {
    if (!value.is(Kind::Table) && !value.is(Kind::List)) return "";
    for (Path at = path; !at.empty(); at = at.parent()) {
      value = wrapped(at, value);
      const Value* holder = value_at(root_, at.parent());
      const Value* type = holder != nullptr ? holder->find("type") : nullptr;
      if (type != nullptr && at.key() != "type") value.set("type", *type);
    }
    const std::string all = write_effect({.root = value});
    const std::string name = dotted(path);
    std::size_t at = std::string::npos;
    for (const std::string& start : {"\n[" + name + "]", "\n[" + name + ".", "\n[[" + name + "]"}) {
      at = std::min(at, all.find(start));
    }
    return at == std::string::npos ? "" : all.substr(at + 1);
  }

  /// The last that the schema lists before the new key, or else the very last.
  [[nodiscard]] const Node* leaf_before(const Node& table, const Path& path) const {
    const schema::Table* declared = declaration_at(root_, path.parent());
    const Node* last = nullptr;
    for (const Node& child : table.children) {
      const bool is_before = declared != nullptr && child.form == Form::Plain &&
                             std::less<>()(declared->find(child.key), declared->find(path.key()));
      if (is_before && (last == nullptr || child.begin > last->begin)) last = &child;
    }
    return last != nullptr ? last : table.leaves().back();
  }

  /// Points or stops that have outgrown their one line are given several.
  void wrap(const Path& path, const Value& list) {
    const Node* node = page_.root().find(path);
    if (node == nullptr || node->form != Form::Plain || !list.items().back().is(Kind::List)) return;
    const std::string& text = page_.text();
    const std::size_t line = text.rfind('\n', node->begin) + 1;
    if (text.find('\n', line) < node->end || node->end - line <= kLineWidth) return;
    std::string lines = "[";
    std::size_t width = kLineWidth;
    for (const Node& item : node->children) {
      const std::size_t length = item.end - item.begin + 2;
      if (width + length > kLineWidth) lines += "\n ";
      width = (width + length > kLineWidth ? 1 : width) + length;
      lines += " " + text.substr(item.begin, item.end - item.begin) + ",";
    }
    page_.replace(*node, lines + "\n]");
  }

  void add_item(const Node& list, const Path& path, const Value& value) {
    if (list.form == Form::Plain) return paste_item(page_, path, {.text = write_value(value)});
    std::string blocks = headed(path, value);
    if (blocks.empty()) {
      blocks = "[[" + dotted(path) + "]]\n";
      for (const auto& [key, inner] : value.entries()) {
        blocks += write_key(key) + " = " + write_value(inner) + "\n";
      }
    }
    paste_item(page_, path, {.text = blocks});
  }

  void add(const Path& path, const Value& value) {
    const Node* table = page_.root().find(path.parent());
    if (table == nullptr) return add(path.parent(), wrapped(path, value));
    if (path.index()) return add_item(*table, path, value);

    const Path host_path = host_of(page_, path.parent());
    const Node& host = *page_.root().find(host_path);
    const std::vector<const Node*> leaves = table->leaves();
    const std::string statement = dotted(path, host_path.size()) + " = " + write_value(value);
    if (host.form == Form::Plain) {
      return page_.add_entry(host, host.leaves().size(), {.text = statement});
    }
    if (const std::string blocks = headed(path, value); !blocks.empty()) {
      // What all layers use stands before them.
      const Node* layers = path.size() == 1 ? page_.root().find(Path() / "layer") : nullptr;
      const bool before = layers != nullptr && layers->form != Form::Plain;
      const Node& after = leaves.empty() ? *table : host;
      page_.add_blocks(
          before ? page_.blocks(*layers).front().begin : page_.blocks(after).back().end, blocks);
    } else if (table == &host || !leaves.empty()) {
      page_.add_statement(host, leaves.empty() ? nullptr : leaf_before(*table, path), statement);
    } else {
      page_.add_blocks(page_.blocks(*table).front().begin, "[" + dotted(path.parent()) + "]\n" +
                                                               write_key(path.key()) + " = " +
                                                               write_value(value) + "\n");
    }
  }

  Page& page_;
  const Value& root_;
};

}  // namespace

std::string set(std::string text, const Value& root, const Path& path, const Value& value) {
  Page page(std::move(text));
  Setter(page, root).set(path, value);
  return page.text();
}

std::string remove(std::string text, const Path& path) {
  Page page(std::move(text));
  erase(page, path);
  return page.text();
}

std::string move(std::string text, const Path& item, std::size_t to) {
  Page page(std::move(text));
  const Path goal = item.parent() / to;
  if (goal != item && page.root().find(item) != nullptr && page.root().find(goal) != nullptr) {
    const Clipping clipping = copy_item(page, item);
    erase(page, item);
    paste_item(page, goal, clipping);
  }
  return page.text();
}

std::string duplicate(std::string text, const Path& item) {
  Page page(std::move(text));
  if (page.root().find(item) != nullptr) {
    paste_item(page, item.parent() / (*item.index() + 1), copy_item(page, item));
  }
  return page.text();
}

}  // namespace virga::editor::patch
