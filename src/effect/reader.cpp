#include "effect/reader.hpp"

#include <cmath>
#include <numbers>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "effect/limits.hpp"
#include "expr/parser.hpp"

namespace virga::effect {
namespace {

using expr::Expr;
using expr::Vec;
using schema::Stage;
using schema::Type;
using Kind = Value::Kind;

std::string_view when(Stage stage) {
  constexpr std::array<std::string_view, 4> kTimes{"once, at load", "for the emitter as a whole",
                                                   "at birth", "throughout a life"};
  return kTimes[static_cast<std::size_t>(stage)];
}

std::span<const Value::Entry> entries_of(const Field& vars) {
  return vars ? vars.given->entries() : std::span<const Value::Entry>();
}

std::string_view wanted(Type type) {
  switch (type) {
    case Type::Vector:
      return "[x, y] or [x, y, z]";
    case Type::Extent:
      return "a number, [x, y] or [x, y, z]";
    case Type::Pair:
      return "a number, or a list of two";
    case Type::Color:
      return R"("#rrggbb", "#rrggbbaa", [r, g, b] or [r, g, b, a])";
    case Type::Rates:
      return "[r, g, b] or [r, g, b, a]";
    case Type::Params:
    case Type::Vars:
      return "a number, a list of up to four, or a colour";
    default:
      return "a number";
  }
}

}  // namespace

void for_each_item(const Field& list, const std::function<void(const Field&)>& visit) {
  schema::Key key = *list.key;
  key.type = key.item;
  for (const Value& item : list.value().items()) {
    visit({&key, &item, item.line(), list.owner, list.stream});
  }
}

/// The names in one expression. The author's win over the built-in ones.
class Reader::Names final : public expr::Scope {
 public:
  Names(Reader& reader, Stage stage, std::uint64_t stream)
      : reader_(reader), stage_(stage), stream_(stream) {}

  Result<Vec> lookup(std::string_view name) override {
    for (const Field& vars : reader_.vars_) {
      for (const Value::Entry& entry : entries_of(vars)) {
        if (entry.key == name) return reader_.var(vars, entry, stage_);
      }
    }
    for (const Param& param : reader_.params_) {
      if (param.name == name) return value_of(param);
    }
    if (name == "pi") return Vec(std::numbers::pi);
    const Binding* best = nullptr;
    for (const Binding& binding : reader_.bindings_) {
      const bool fits = binding.name == name && binding.stage <= stage_;
      if (fits && (best == nullptr || binding.stage > best->stage)) best = &binding;
    }
    return best != nullptr ? Result<Vec>(best->value) : unknown(name);
  }

  Result<Expr> random() override {
    if (stage_ < Stage::Birth) return too_early("random()");
    return reader_.sources_.draw(hash_with(stream_, draws_++));
  }

  Result<Expr> random_of(Expr x) override {
    if (stage_ == Stage::Load) return too_early("random(x)");
    // The selection turns -0 into 0.
    const Expr word = expr::bits(select(x, x, 0));
    return draw(hash(word_add(hash(word), reader_.sources_.seed)), 1);
  }

 private:
  [[nodiscard]] Vec value_of(const Param& param) const {
    Vec value;
    value.size = param.value.size();
    if (stage_ == Stage::Load) reader_.baked_params_.insert(param.name);
    for (std::size_t i = 0; i < value.size; ++i) {
      value[i] = stage_ == Stage::Load ? param.value[i] : reader_.sources_.param(param, i);
    }
    return value;
  }

  [[nodiscard]] Error too_early(std::string_view name) const {
    if (stage_ < Stage::Birth)
      return {join(name, " has no value yet where this key is read, ", when(stage_))};
    return {join(name,
                 " has no value yet where this key is read; a particle gets its life, position "
                 "and velocity, then an age and forces, and then the other affectors")};
  }

  [[nodiscard]] Error unknown(std::string_view name) const {
    std::vector<std::string_view> known(reader_.built_in_.begin(), reader_.built_in_.end());
    if (std::ranges::find(known, name) != known.end()) return too_early(quote(name));
    for (const Field& vars : reader_.vars_) {
      for (const Value::Entry& entry : entries_of(vars)) known.push_back(entry.key);
    }
    for (const Param& param : reader_.params_) known.push_back(param.name);
    return {join("unknown name ", quote(name), suggestion(name, known))};
  }

  Reader& reader_;
  Stage stage_;
  std::uint64_t stream_;
  std::uint64_t draws_ = 0;
};

void Reader::begin_layer(const Field& vars, std::span<const std::string_view> built_in) {
  vars_[0] = vars;
  built_in_ = built_in;
  bindings_.clear();
}

void Reader::bind(std::string_view name, Stage stage, const Vec& value) {
  std::erase_if(bindings_, [&](const Binding& b) { return b.name == name && b.stage == stage; });
  bindings_.push_back({name, stage, value});
}

Vec Reader::read_unclamped(const Field& field) {
  used_vars_.clear();
  return value_of(field, field.value(), field.key->type, field.stream);
}

Vec Reader::read(const Field& field) {
  const schema::Key& key = *field.key;
  return each([&](Expr x) { return clamp(x, key.min, key.max); }, read_unclamped(field));
}

std::vector<Reader::Stop> Reader::stops(const Field& field) {
  used_vars_.clear();
  std::vector<Stop> stops;
  const schema::Key progress{
      .name = field.key->name, .stage = field.key->stage, .min = 0, .max = 1, .help = {}};
  for (const Value& item : field.value().items()) {
    if (item.items().size() != 2) break;
    const std::uint64_t stream = hash_with(field.stream, stops.size());
    const Field at{&progress, field.given, item.line(), field.owner};
    stops.push_back({value_of(at, item.items()[0], Type::Number, hash_with(stream, "at"))[0],
                     value_of(field, item.items()[1], field.key->item, stream)});
    if (stops.size() > 1 && stops.back().at.range().hi < stops[stops.size() - 2].at.range().lo) {
      fail(at, "must be in order of rising progress");
    }
  }
  if (stops.empty() || stops.size() != field.value().items().size()) {
    fail(field, "must be a list of [progress, value] pairs");
    return {{0, 1}};
  }
  return stops;
}

std::vector<Vec> Reader::points(const Field& field) {
  used_vars_.clear();
  std::vector<Vec> points;
  for (const Value& item : field.value().items()) {
    points.push_back(value_of(field, item, Type::Vector, field.stream));
  }
  return points;
}

void Reader::check_vars() {
  used_vars_.clear();
  for (const Field& vars : vars_) {
    for (const Value::Entry& entry : entries_of(vars)) var(vars, entry, Stage::Live);
  }
}

void Reader::spend_operations(std::size_t count) {
  const Field layer{schema::effect().find("layer"), nullptr, last_line_, {}};
  spend(layer, limits::kOperations, static_cast<double>(count));
}

void Reader::fail(const Field& field, std::string_view cause) {
  problems_.add(field.line, join(field.name(), " ", cause));
}

Vec Reader::value_of(const Field& field, const Value& value, Type type, std::uint64_t stream) {
  const int line = field ? value.line() : field.line;
  last_line_ = line;
  Vec result;
  if (failed()) return fitted(field, line, result, type);
  if (value.is(Kind::Table)) return range_of(field, value, type, stream);
  if (value.is(Kind::Number)) {
    result = value.number();
  } else if (value.is(Kind::List)) {
    result = list_of(field, value, stream);
  } else if (!value.is(Kind::Text)) {
    problems_.add(line, join(field.name(), " must be ", wanted(type)));
  } else if (spend(field, limits::kExpressions, static_cast<double>(value.text().size())) &&
             spend(field, limits::kBrackets,
                   static_cast<double>(std::ranges::count(value.text(), '(')))) {
    Names names(*this, field.key->stage, stream);
    const Result<Vec> parsed = expr::parse(value.text(), names);
    if (parsed) result = *parsed;
    if (!parsed) problems_.add(line, join(field.name(), ": ", parsed.error().message));
  }
  result = fitted(field, line, result, type);
  if (type != Type::Vars) check_range(field, line, result, type);
  return result;
}

Vec Reader::list_of(const Field& field, const Value& list, std::uint64_t stream) {
  const std::span<const Value> items = list.items();
  if (items.empty() || items.size() > 4) {
    problems_.add(list.line(), join(field.name(), " cannot be a list of ", items.size()));
    return {};
  }
  Vec result;
  result.size = items.size();
  for (std::size_t i = 0; i < items.size(); ++i) {
    result[i] = value_of(field, items[i], Type::Number, hash_with(stream, join("item", i)))[0];
  }
  return result;
}

Vec Reader::range_of(const Field& field, const Value& range, Type type, std::uint64_t stream) {
  const Field here{field.key, &range, range.line(), field.owner};
  const Value* low = range.find("min");
  const Value* high = range.find("max");
  if (low == nullptr || high == nullptr || range.entries().size() != 2) {
    fail(here, join("must be ", wanted(type), ", or a range with just the keys 'min' and 'max'"));
  } else if (field.key->stage < Stage::Birth) {
    fail(here, join("cannot be a range: it is read ", when(field.key->stage)));
  }
  if (failed()) return fitted(field, 0, {}, type);

  const Vec from = value_of(field, *low, type, hash_with(stream, "min"));
  const Vec to = value_of(field, *high, type, hash_with(stream, "max"));
  if (from.size != to.size && std::min(from.size, to.size) != 1) {
    fail(here, "has a 'min' and a 'max' of different sizes");
  }
  const bool along_a_line = type == Type::Color || (type == Type::Vars && is_color(*low));
  Vec draws;
  draws.size = along_a_line ? 1 : std::max(from.size, to.size);
  for (std::size_t i = 0; i < draws.size; ++i) draws[i] = sources_.draw(hash_with(stream, i));
  return each(expr::mix, from, to, draws);
}

Vec Reader::fitted(const Field& field, int line, Vec value, Type type) {
  const std::size_t size = value.size;
  bool fits = size == 1;
  if (type == Type::Vector || type == Type::Extent) {
    fits = size == 2 || size == 3 || (size == 1 && type == Type::Extent);
    if (size != 1) value = {value[0], value[1], size > 2 ? value[2] : 0};
  } else if (type == Type::Color || type == Type::Rates) {
    fits = size >= 3;
    const double alpha = type == Type::Color ? 1 : 0;
    value = {value[0], value[1], value[2], size == 4 ? value[3] : alpha};
  } else if (type == Type::Pair) {
    fits = size <= 2;
  } else if (type == Type::Params || type == Type::Vars) {
    fits = true;
  }
  if (!fits && !failed()) {
    problems_.add(line, join(field.name(), " must be ", wanted(type), ", but has ", size,
                             size == 1 ? " number" : " numbers"));
    return fitted(field, line, {}, type);
  }
  return value;
}

void Reader::check_range(const Field& field, int line, const Vec& value, Type type) {
  const double lo = type == Type::Color ? 0 : std::max(field.key->min, -limits::kMagnitude);
  const double hi = type == Type::Color ? 1 : std::min(field.key->max, limits::kMagnitude);
  for (const Expr& item : value) {
    if (!item.value()) continue;
    const double x = *item.value();
    std::string cause;
    if (type == Type::Whole && x != std::floor(x)) cause = "must be a whole number";
    if (x < lo) cause = join("must be at least ", lo);
    if (x > hi) cause = join("is past the limit of ", hi);
    if (cause.empty()) continue;
    const bool bright = type == Type::Color && x > hi;
    problems_.add(line, join(field.name(), " has ", x, ", but ", x > hi ? "that " : "", cause,
                             bright ? "; channels run from 0 to 1, and the 'intensity' of "
                                      "particles and sprites goes beyond"
                                    : ""));
  }
}

bool Reader::is_color(const Value& value) const {
  return value.text().starts_with('#') || std::ranges::any_of(params_, [&](const Param& param) {
           return param.color && param.name == value.text();
         });
}

Vec Reader::var(const Field& vars, const Value::Entry& entry, Stage stage) {
  const schema::Key key{.name = entry.key, .type = Type::Vars, .stage = stage, .help = {}};
  const Field field{&key, &entry.value, entry.value.line(), "vars"};
  const auto [known, is_new] = used_vars_.try_emplace(&entry);
  if (!is_new && !known->second) fail(field, "is defined in terms of itself");
  if (var_depth_ == limits::kNesting) {
    fail(field, join("is reached through more than ", limits::kNesting, " other vars"));
  }
  if (is_new) {
    ++var_depth_;
    known->second = value_of(field, entry.value, Type::Vars, hash_with(vars.stream, entry.key));
    --var_depth_;
  }
  return known->second.value_or(Vec());
}

}  // namespace virga::effect
