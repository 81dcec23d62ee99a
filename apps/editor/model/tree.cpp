#include "editor/model/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

namespace virga::editor {
namespace {

/// One line of a file, as the library's writer lays it out.
std::string assignment(std::string_view key, const Value& value) {
  std::string line = write_effect({.root = Value::table({{std::string(key), value}})});
  line.pop_back();
  return line;
}

bool is_numbers(const Value& list, std::size_t least, std::size_t most) {
  return list.items().size() >= least && list.items().size() <= most &&
         std::ranges::all_of(list.items(), [](const Value& v) { return v.is(Kind::Number); });
}

float number_in(const Value& list, std::size_t index, float otherwise) {
  return index < list.items().size() ? static_cast<float>(list.items()[index].number()) : otherwise;
}

}  // namespace

Path Path::operator/(std::string_view key) const {
  Path longer = *this;
  longer.steps.emplace_back(std::string(key));
  return longer;
}

Path Path::operator/(std::size_t index) const {
  Path longer = *this;
  longer.steps.emplace_back(index);
  return longer;
}

Path Path::first(std::size_t count) const {
  return {{steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(std::min(count, size()))}};
}

bool Path::within(const Path& other) const {
  return size() >= other.size() &&
         std::equal(other.steps.begin(), other.steps.end(), steps.begin());
}

std::string_view Path::key() const {
  for (std::size_t i = size(); i-- > 0;) {
    if (const auto* name = std::get_if<std::string>(&steps[i])) return *name;
  }
  return {};
}

std::optional<std::size_t> Path::index() const {
  const auto* last = empty() ? nullptr : std::get_if<std::size_t>(&steps.back());
  return last != nullptr ? std::optional(*last) : std::nullopt;
}

std::string Path::text() const {
  std::string all;
  for (const Step& step : steps) {
    if (!all.empty()) all += '.';
    all += std::visit([](const auto& it) { return fmt::format("{}", it); }, step);
  }
  return all;
}

const Value* value_at(const Value& root, const Path& path) {
  const Value* at = &root;
  for (const Path::Step& step : path.steps) {
    if (const auto* index = std::get_if<std::size_t>(&step)) {
      at = *index < at->items().size() ? &at->items()[*index] : nullptr;
    } else {
      at = at->find(std::get<std::string>(step));
    }
    if (at == nullptr) break;
  }
  return at;
}

std::string text_in(const Value& table, std::string_view key) {
  const Value* value = table.find(key);
  return value != nullptr ? value->text() : std::string();
}

Value without(const Value& table, std::string_view key) {
  Value rest = Value::table({});
  for (const auto& [name, value] : table.entries()) {
    if (name != key) rest.set(name, value);
  }
  return rest;
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

const schema::Table* declaration(const schema::Key& key, const Value& table) {
  const std::string type = text_in(table, "type");
  for (const schema::Table& declared : key.tables) {
    if (!is_typed(key) || same_letters(declared.name, type)) return &declared;
  }
  return nullptr;
}

const schema::Table* declaration_at(const Value& root, const Path& path) {
  const Value* table = value_at(root, path);
  if (table == nullptr || !table->is(Kind::Table)) return nullptr;
  if (path.empty()) return &schema::effect();
  // An item of a list, and a table with a name of the author's, stand one step below their key.
  const schema::Table* holder = declaration_at(root, path.parent());
  const bool is_inner = holder == nullptr && path.size() > 1;
  if (is_inner) holder = declaration_at(root, path.parent().parent());
  const schema::Key* key =
      holder != nullptr ? holder->find((is_inner ? path.parent() : path).key()) : nullptr;
  if (key == nullptr) return nullptr;
  const bool is_own = key->type == schema::Type::Table || key->type == schema::Type::Texture;
  return is_inner != is_own ? declaration(*key, *table) : nullptr;
}

std::string item_name(const Value& item, const Path& path) {
  const std::string name = text_in(item, "name");
  return name.empty() ? fmt::format("{}{}", path.key(), path.index().value_or(0) + 1) : name;
}

std::optional<Path> blame(const Effect& effect, const Error& error) {
  if (error.line == 0 || error.file != effect.path) return std::nullopt;
  // An inline table has several keys on a line. A message begins with the one that it means.
  std::optional<Path> best;
  std::size_t earliest = std::string::npos;
  walk(effect.root, {}, [&](const Path& path, const Value& value) {
    const auto breaks = static_cast<int>(std::ranges::count(value.text(), '\n'));
    if (path.empty() || error.line < value.line() || error.line > value.line() + breaks) return;
    const std::size_t named = error.message.find(fmt::format("'{}'", path.key()));
    if (best && named >= earliest) return;
    best = path;
    earliest = named;
  });
  return best;
}

Result<Value> parse_value(std::string_view toml) {
  // A var may hold any value.
  const auto effect = parse_effect(fmt::format("layer = []\nvars.v = {}", toml));
  if (!effect) return Error{effect.error().message};
  return *effect->root.find("vars")->find("v");
}

std::string write_value(const Value& value) { return assignment("v", value).substr(4); }

std::string write_key(std::string_view key) {
  const std::string line = assignment(key, 0);
  return line.substr(0, line.size() - 4);
}

double tidy(double number, double step) {
  const double power = std::floor(std::log10(step) + 1e-9);
  const double scale = std::pow(10, std::abs(power));
  // Adding 0 turns -0 into 0.
  return (power < 0 ? std::round(number * scale) / scale : std::round(number / scale) * scale) +
         0.0;
}

std::optional<Color> color_of(const Value& value) {
  if (is_numbers(value, 3, 4)) {
    return Color{number_in(value, 0, 0), number_in(value, 1, 0), number_in(value, 2, 0),
                 number_in(value, 3, 1)};
  }
  const std::string& text = value.text();
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  std::uint32_t bits = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
  if (text.size() == 7) bits = bits << 8 | 0xff;
  const auto channel = [bits](int shift) { return static_cast<float>(bits >> shift & 0xff) / 255; };
  return Color{channel(24), channel(16), channel(8), channel(0)};
}

Value color_value(Color color, const Value& like) {
  const std::array channels{color.r, color.g, color.b, color.a};
  const bool has_alpha = color.a < 1 || like.items().size() == 4;
  Value list = Value::list({});
  std::string hex = "#";
  for (const float channel : std::span(channels).first(has_alpha ? 4 : 3)) {
    list.push(tidy(channel, 0.001));
    hex += fmt::format("{:02x}", std::lround(255 * std::clamp(channel, 0.0f, 1.0f)));
  }
  return like.is(Kind::List) ? list : Value(hex);
}

std::optional<Vec3> vector_of(const Value& value) {
  if (!is_numbers(value, 2, 3)) return std::nullopt;
  return Vec3{number_in(value, 0, 0), number_in(value, 1, 0), number_in(value, 2, 0)};
}

}  // namespace virga::editor
