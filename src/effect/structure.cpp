// Checks an effect's tables against the schema. Numeric values are checked as they are compiled.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "effect/reader.hpp"
#include "expr/parser.hpp"

namespace virga::effect {
namespace {

using Kind = Value::Kind;
using schema::Type;

template <class Items>
std::vector<std::string_view> names_of(const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

bool is_naming(std::string_view key) { return key == "name" || key == "pool" || key == "group"; }

class Checker {
 public:
  explicit Checker(Problems& problems) : problems_(problems) {}

  /// Bounds all later work, and keeps every number finite.
  void check_limits(const Value& value, std::string_view key, int depth) {
    if (depth > limits::kNesting) {
      return problems_.add(value.line(),
                           join(quote(key), " is nested past the limit of ", limits::kNesting));
    }
    if (std::max(value.items().size(), value.entries().size()) > limits::kListItems) {
      problems_.add(value.line(),
                    join(quote(key), " passes the limit of ", limits::kListItems, " items"));
    }
    if (!(std::abs(value.number()) <= limits::kMagnitude)) {
      problems_.add(value.line(),
                    join(quote(key), " is ", value.number(),
                         "; a number must be finite and within ", limits::kMagnitude));
    }
    if (key.size() > limits::kNameBytes ||
        (is_naming(key) && value.text().size() > limits::kNameBytes)) {
      problems_.add(value.line(), join(quote(key), " passes the limit of ", limits::kNameBytes,
                                       " bytes for a name"));
    }
    for (const Value& item : value.items()) check_limits(item, key, depth + 1);
    for (const auto& entry : value.entries()) check_limits(entry.value, entry.key, depth + 1);
  }

  void check_table(const Value& table, const schema::Table& declared, bool typed) {
    const Section section(table, declared);
    for (const auto& [name, value] : table.entries()) {
      if (typed && name == "type") continue;
      if (declared.find(name) != nullptr) {
        check_field(section[name]);
      } else {
        problems_.add(value.line(), join("unknown key ", quote(name), " in ", declared.name,
                                         hint(name, names_of(declared.keys))));
      }
    }
    for (const schema::Key& key : declared.keys) {
      if (key.required && table.find(key.name) == nullptr) {
        problems_.add(table.line(), join(declared.name, " needs the key ", quote(key.name)));
      }
    }
  }

 private:
  static std::string hint(std::string_view text, std::span<const std::string_view> names) {
    std::string nearest = suggestion(text, names);
    if (!nearest.empty() || names.size() > 16) return nearest;
    return "; expected " + alternatives(names);
  }

  bool expect(bool ok, const Field& field, std::string_view wanted) {
    if (!ok) problems_.add(field.line, join(field.name(), " must be ", wanted));
    return ok;
  }

  void check_choice(const Field& field, const Value& value,
                    std::span<const std::string_view> names) {
    if (expect(value.is(Kind::Text), field, join("one of ", alternatives(names), ", in quotes")) &&
        !find_choice(names, value.text())) {
      problems_.add(value.line(), join(field.name(), " cannot be ", quote(value.text()),
                                       hint(value.text(), names)));
    }
  }

  void check_inner(const Field& field, const Value& table) {
    const schema::Key& key = *field.key;
    if (!expect(table.is(Kind::Table), field,
                is_typed(key) ? "a table with a 'type'" : "a table")) {
      return;
    }
    if (const schema::Table* declared = table_for(key, table)) {
      return check_table(table, *declared, is_typed(key));
    }
    const std::vector<std::string_view> types = names_of(key.tables);
    if (const Value* type = table.find("type")) {
      problems_.add(type->line(), join("unknown ", key.name, " 'type' ", quote(type->text()),
                                       hint(type->text(), types)));
    } else {
      problems_.add(table.line(), join(key.name, " needs the key 'type': ", alternatives(types)));
    }
  }

  void check_names(const Field& field) {
    if (!expect(field.given->is(Kind::Table), field, "a table of names and values")) return;
    for (const auto& [name, value] : field.given->entries()) {
      if (!expr::is_name(name)) {
        problems_.add(value.line(), join(quote(name), " in ", field.name(), " is not a name: use ",
                                         "a to z, digits and _, and no digit first"));
      }
      const Type type = field.key->type;
      if (type == Type::Textures && !value.is(Kind::Table)) {
        const schema::Key key{.name = name, .type = Type::Texture, .help = {}};
        check_field({&key, &value, value.line(), field.key->name});
      } else if (type == Type::Named || (type != Type::Vars && value.is(Kind::Table))) {
        check_inner({field.key, &value, value.line(), field.owner}, value);
      }
    }
  }

  void check_field(const Field& field) {
    const Value& value = *field.given;
    const auto is_pixels = [](const Value& v) {
      return v.is(Kind::Number) && v.number() >= 0 && v.number() == std::floor(v.number());
    };
    const auto is_text = [](const Value& v) { return v.is(Kind::Text); };
    switch (field.key->type) {
      case Type::Flag:
        expect(value.is(Kind::Flag), field, "true or false, without quotes");
        break;
      case Type::Text:
        expect(value.is(Kind::Text), field, "text in quotes");
        break;
      case Type::Blend:
        if (value.is(Kind::List)) {
          expect(value.items().size() == 2, field, "a mode, or two factors");
          for (const Value& item : value.items())
            check_choice(field, item, schema::blend_factors());
          break;
        }
        [[fallthrough]];
      case Type::Choice:
        check_choice(field, value, field.key->choices);
        break;
      case Type::Texture:
        if (value.is(Kind::Table)) return check_inner(field, value);
        expect(value.is(Kind::Text), field, "a path or a built-in name in quotes, or a table");
        break;
      case Type::Region:
        expect(value.items().size() == 4 && std::ranges::all_of(value.items(), is_pixels), field,
               "[left, top, width, height] in whole pixels");
        break;
      case Type::Points:
        expect(value.is(Kind::List), field, "a list of points, [[x, y], ...]");
        break;
      case Type::List:
        expect(value.is(Kind::List), field, "a list, in [brackets]");
        for_each_item(field, [this](const Field& item) { check_field(item); });
        break;
      case Type::Names:
        expect(
            is_text(value) || (value.is(Kind::List) && std::ranges::all_of(value.items(), is_text)),
            field, "a name in quotes, or a list of them");
        break;
      case Type::Params:
      case Type::Vars:
      case Type::Textures:
      case Type::Named:
        check_names(field);
        break;
      case Type::Table:
        check_inner(field, value);
        break;
      case Type::Tables:
        expect(value.is(Kind::List), field,
               field.key->name != "bursts"
                   ? "a list of tables, each under a heading in [[double brackets]]"
                   : "a list of tables");
        for (const Value& item : value.items()) check_inner(field, item);
        break;
      default:
        break;
    }
  }

  Problems& problems_;
};

}  // namespace

void check_structure(const Value& root, Problems& problems) {
  // A later format may have keys that this one lacks, so its number is the better message.
  if (const Value* format = root.find("format"); format != nullptr && format->number() > 1) {
    problems.add(format->line(), join("'format' is ", format->number(),
                                      ", but this version of Virga reads format 1"));
  }
  Checker checker(problems);
  checker.check_limits(root, "effect", 0);
  if (!problems) checker.check_table(root, schema::effect(), false);
}

}  // namespace virga::effect
