#include "editor/ui/values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/model/typing.hpp"

namespace virga::editor {
namespace {

using schema::Type;

bool is_scalar(const Value& value) { return !value.is(Kind::List) && !value.is(Kind::Table); }

/// Of one of `count` fields that share a line.
float share_of(float width, std::size_t count) {
  const auto parts = static_cast<float>(count);
  return std::floor((width - px(4) * (parts - 1)) / parts);
}

Changed edit_components(const Slot& slot, const Value& value) {
  const std::size_t count = value.items().size();
  // An expression needs a line of its own.
  const bool stacked =
      std::ranges::any_of(value.items(), [](const Value& it) { return !it.is(Kind::Number); });
  schema::Key component = slot.key;
  component.type = slot.key.type == Type::Region ? Type::Whole : Type::Number;
  Changed changed;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0 && !stacked) ImGui::SameLine(0, px(4));
    ImGui::PushID(static_cast<int>(i));
    // The unit is given once. Lines of their own say which component they are.
    const std::string_view letters =
        slot.key.type == Type::Color || slot.key.type == Type::Rates ? "rgba" : "xyzw";

    if (stacked)
      put_text(letters.substr(i, 1),
               ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetFrameHeight() / 2), kFaint,
               Font::Small);
    if (stacked) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(12));
    const Slot part{slot.editor, component,
                    slot.path,   stacked ? slot.width - px(12) : share_of(slot.width, count),
                    slot.dim,    i + 1 < count};
    if (const Changed item = edit_value(part, value.items()[i]); item && item->is(Kind::List)) {
      changed = item;
    } else if (item) {
      changed = value;
      changed->items()[i] = item->is(Kind::None) ? 0 : *item;
    }
    ImGui::PopID();
  }
  return changed;
}

Changed edit_range(const Slot& slot, const Value& value) {
  const bool beside = value.find("min")->is(Kind::Number) && value.find("max")->is(Kind::Number);
  Changed changed;
  for (const char* end : {"min", "max"}) {
    const bool is_max = end[1] == 'a';
    if (is_max && beside) {
      ImGui::SameLine(0, px(14));
      put_text("–", ImGui::GetCursorScreenPos() + ImVec2(-px(11), ImGui::GetFrameHeight() / 2),
               kFaint);
    }
    ImGui::PushID(end);
    Slot half = slot.narrowed(beside ? (slot.width - px(14)) / 2 : slot.width);
    half.bare = slot.bare || !is_max;
    const Changed bound = edit_value(half, *value.find(end));
    if (bound && bound->is(Kind::None)) {
      changed = *value.find(is_max ? "min" : "max");
    } else if (bound) {
      changed = is_range(*bound) ? *bound : value;
      if (!is_range(*bound)) changed->set(end, *bound);
    }
    ImGui::PopID();
  }
  return changed;
}

Changed edit_choice(const Slot& slot, const Value& value, std::span<const std::string_view> names) {
  Changed changed;
  if (!dropdown("choices", value.text(), slot.width, slot.dim)) return changed;
  for (const std::string_view name : names) {
    if (choice(name, {}, same_letters(name, value.text()))) changed = std::string(name);
  }
  if (slot.key.type == Type::Blend && names.data() == slot.key.choices.data() &&
      choice("Two factors…")) {
    changed = Value::list({"src_alpha", "one_minus_src_alpha"});
  }
  if (changed) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return changed;
}

/// One to a line, each of which can be removed.
Changed edit_list(const Slot& slot, const Value& value) {
  const schema::Key key = item_key(slot.key);
  std::vector<Value> items(value.items().begin(), value.items().end());
  Changed changed;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::BeginGroup();
    const Changed item = edit_value(
        {slot.editor, key, slot.path / i, slot.width - px(26), slot.dim}, value.items()[i]);
    ImGui::EndGroup();
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::kCross, "Remove", {.color = kFaint}) || (item && item->is(Kind::None))) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
      changed = items.empty() ? Value() : Value::list(items);
    } else if (item) {
      changed = value;
      changed->items()[i] = *item;
    }
    ImGui::PopID();
  }
  if (icon_button(icon::kPlus, "Add one")) {
    items.push_back(items.empty() ? starter_value(key, slot.editor.setting()) : items.back());
    // A point goes a step further on, since a side cannot be of no length.
    if (key.type == Type::Vector && vector_of(items.back())) {
      Value& y = items.back().items()[1];
      const double step = slot.editor.setting().height / 16;
      y = tidy(y.number() + step, step / 10);
    }
    changed = Value::list(items);
  }
  return changed;
}

/// The names that a text key may refer to, by what its own name says that it is.
std::vector<std::string> names_for(const Slot& slot) {
  const std::string_view key = slot.key.name;
  std::vector<std::string> names = built_in_names(slot.key);
  const auto add_own = [&](std::string_view table) {
    const Value* own = slot.editor.at(Path() / table);
    for (std::size_t i = 0; own != nullptr && i < own->entries().size(); ++i) {
      if (std::ranges::count(names, own->entries()[i].key) == 0)
        names.push_back(own->entries()[i].key);
    }
  };
  const std::span<const Value> layers = slot.editor.at(Path() / "layer")->items();
  for (std::size_t i = 0; key == "layer" && i < layers.size(); ++i) {
    const Path path = Path() / "layer" / i;
    if (!slot.path.within(path)) names.push_back(item_name(layers[i], path));
  }
  if (key.ends_with("material")) add_own("material");
  if (key == "substance" || key == "like" || key == "a" || key == "b" ||
      key.ends_with("_becomes")) {
    for (const liquid::Substance& substance : slot.editor.substances)
      names.push_back(substance.name);
    add_own("substance");
  }
  return names;
}

Changed edit_text(const Slot& slot, const Value& value) {
  const std::vector<std::string> names = names_for(slot);
  const bool is_file = names_a_file(slot.key);
  const Slot rest = slot.narrowed(slot.width - (is_file ? px(26) : 0));
  Changed changed =
      names.empty()
          ? edit_typed(rest, value)
          : edit_choice(rest, value, std::vector<std::string_view>(names.begin(), names.end()));
  if (is_file) {
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::kFolder, "Choose a file")) slot.editor.browse(slot.path, {});
  }
  return changed;
}

}  // namespace

Changed edit_typed(const Slot& slot, const Value& value, bool focus, bool* typing) {
  const schema::Key& key = slot.key;
  const bool is_code =
      key.name.ends_with("_source") || value.text().find('\n') != std::string::npos;
  const bool is_formula = is_numeric(key.type) && value.is(Kind::Text) && !color_of(value);
  Field look{.text = as_typed(value),
             .width = slot.width,
             .unit = slot.bare               ? ""
                     : key.unit == "degrees" ? "°"
                                             : key.unit,
             .hint = "not set",
             .color = slot.dim     ? kFaint
                      : is_formula ? kFormula
                                   : kText,
             .face = is_formula || is_code ? Font::Mono : Font::Body,
             .focus = focus,
             .lines = is_code && (focus || !value.is(Kind::None)) ? 12 : 1};
  if (value.is(Kind::Number)) {
    const bool is_length = key.unit.starts_with("units") || key.unit.starts_with('m');
    const double step = is_length ? slot.editor.setting().height / 800
                        : key.unit.starts_with("degrees") || key.type == Type::Whole ? 0.5
                                                                                     : 0.005;
    look.drag = {value.number(), step, key.min, key.max, key.type == Type::Whole};
  }
  const Entered entered = field("value", look);
  if (typing != nullptr) *typing = entered.typing;
  if (look.lines == 1 && text_width(look.text, look.face) > slot.width - px(16)) tip(look.text);
  if (entered.number) return *entered.number;
  if (!entered.text) return std::nullopt;
  if (entered.text->empty()) return Value();
  const Result<Value> typed = read_typed(*entered.text, key.type);
  if (!typed) slot.editor.tell(fmt::format("'{}': {}", key.name, typed.error().message), true);
  return typed ? Changed(*typed) : std::nullopt;
}

Changed edit_value(const Slot& slot, const Value& value) {
  const Type type = slot.key.type;
  if (is_numeric(type)) {
    if (is_range(value)) return edit_range(slot, value);
    if (type == Type::Color ? is_scalar(value) || color_of(value)
                            : value.is(Kind::Text) && color_of(value)) {
      return edit_color(slot, value);
    }
    if (!value.items().empty() && value.items().size() <= 4) return edit_components(slot, value);
  } else if (type == Type::Flag) {
    return toggle("flag", value.flag()) ? Changed(!value.flag()) : std::nullopt;
  } else if (type == Type::Blend && value.is(Kind::List)) {
    Changed changed;
    for (std::size_t i = 0; i < 2; ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (const Changed factor = edit_choice(slot, value.items()[i], schema::blend_factors())) {
        changed = value;
        changed->items()[i] = *factor;
      }
      ImGui::PopID();
    }
    return changed;
  } else if (type == Type::Choice || type == Type::Blend) {
    return edit_choice(slot, value, slot.key.choices);
  } else if (type == Type::Texture) {
    return edit_texture(slot, value);
  } else if (type == Type::Stops) {
    return edit_stops(slot, value);
  } else if (type == Type::List || type == Type::Points) {
    return edit_list(slot, value);
  } else if (type == Type::Text) {
    return edit_text(slot, value);
  }
  return edit_typed(slot, value);
}

}  // namespace virga::editor
