#include "looks/styling_reader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "effect/limits.hpp"

namespace virga::looks {
namespace {

using effect::Declaration;
using effect::Field;
using effect::Section;
using expr::Expr;
using schema::Stage;
using schema::Type;

/// What the vertex shader declares and the file does not is for the host to give.
void add_declared_attributes(Use& use) {
  if (!use.material || !use.material->vertex) return;
  for (const Declaration& input : use.material->vertex->declarations) {
    if (input.kind == Declaration::Kind::In &&
        std::ranges::count(use.attributes, input.name, &Slot::name) == 0) {
      use.attributes.push_back({input.name, input.numbers(), true});
    }
  }
}

}  // namespace

StylingReader::StylingReader(const Context& context, LayerType type, const Field& layer_vars)
    : reader(context.reader),
      textures(context.textures),
      scope(context.reader, layer_vars),
      context_(context) {
  styling.type = type;
}

void StylingReader::setting(std::string name, const expr::Vec& value) {
  styling.settings.slots.push_back({std::move(name), value.size});
  settings_.insert(settings_.end(), value.begin(), value.end());
}

void StylingReader::settings(const Section& keys) {
  for (const schema::Key& key : keys.declared().keys) {
    const Field field = keys[key.name];
    if (key.stage != Stage::Emission || field.value().is(Value::Kind::None)) continue;
    const expr::Vec value = reader.read(field);
    switch (key.type) {
      case Type::Number:
        setting(join("u_", key.name), value);
        break;
      case Type::Pair:
        setting(join("u_", key.name), {value[0], value[1]});
        break;
      case Type::Color:
        setting(join("u_", key.name), each(expr::saturate, value));
        break;
      default:
        setting(join("u_", key.name), {value[0], value[1], value[2]});
    }
  }
}

void StylingReader::read_numbers(const Field& field, const Declaration& declared,
                                 std::vector<Expr>& into) {
  const Value& value = *field.given;
  if (value.is(Value::Kind::List)) {
    for (const Value& item : value.items()) {
      read_numbers({field.key, &item, item.line(), field.owner}, declared, into);
    }
  } else if (value.is(Value::Kind::Flag)) {
    into.emplace_back(value.number());
  } else {
    expr::Vec numbers = reader.read(field);
    // A colour has an alpha whether it is wanted or not.
    if (numbers.size == 4 && declared.numbers() == 3) numbers.size = 3;
    into.insert(into.end(), numbers.begin(), numbers.end());
  }
}

Use StylingReader::with_uniforms(const Section& keys, std::string_view name) {
  Use use;
  use.material = *std::ranges::find_if(
      context_.materials, [name](const auto& material) { return material->name == name; });
  std::vector<const Declaration*> declared = use.material->uniforms();
  std::erase_if(declared, [](const Declaration* uniform) { return uniform->numbers() == 0; });
  std::vector<Expr> numbers;
  for (const auto& [uniform, value] : keys["uniforms"].value().entries()) {
    const schema::Key key{
        .name = uniform, .type = Type::Vars, .stage = Stage::Emission, .help = {}};
    const Field field{&key, &value, value.line(), "uniforms"};
    const auto found = std::ranges::find(declared, uniform, &Declaration::name);
    if (found == declared.end()) {
      std::vector<std::string_view> known;
      for (const Declaration* other : declared) known.emplace_back(other->name);
      reader.fail(field, join("is not a scalar, vector or matrix that the shaders of ", quote(name),
                              " declare", suggestion(uniform, known)));
      continue;
    }
    const std::size_t first = numbers.size();
    read_numbers(field, **found, numbers);
    const std::size_t count = numbers.size() - first;
    use.uniforms.slots.push_back({uniform, count});
    if (const Status fits = (*found)->takes(count); !fits) reader.fail(field, fits.error().message);
  }
  use.uniforms.formula = scope.formula(numbers);
  return use;
}

Use StylingReader::use(const Field& key, std::span<const Slot> own) {
  Use use;
  if (const auto keys = find_material(reader, context_.material_keys, key)) {
    use = with_uniforms(*keys, key.value().text());
    std::vector<Expr> numbers;
    effect::for_each_attribute(*keys, Stage::Emission, [&](const Field& field) {
      if (field.key->type == Type::Stops) {
        return reader.fail(field, "is a curve over a life, which only particles have");
      }
      const expr::Vec value = reader.read(field);
      use.defaults.slots.push_back({std::string(field.key->name), value.size});
      numbers.insert(numbers.end(), value.begin(), value.end());
    });
    if (numbers.size() > kMaxAttributeNumbers) {
      reader.fail((*keys)["attributes"],
                  join("pass the limit of ", kMaxAttributeNumbers, " numbers"));
    }
    use.defaults.formula = scope.formula(numbers);
    use.attributes = use.defaults.slots;
  }
  for (const Slot& slot : own) {
    if (std::ranges::count(use.attributes, slot.name, &Slot::name) == 0) {
      use.attributes.push_back(slot);
    }
  }
  add_declared_attributes(use);
  return use;
}

Use StylingReader::use_by_particles(const Field& key, std::span<const std::size_t> sizes) {
  const auto keys = find_material(reader, context_.material_keys, key);
  if (!keys) return {};
  Use use = with_uniforms(*keys, key.value().text());
  use.attributes = {{"v_age"}, {"v_progress"}, {"v_id"}};
  const std::span<const Value::Entry> entries = (*keys)["attributes"].value().entries();
  for (std::size_t i = 0; i < sizes.size(); ++i)
    use.attributes.push_back({entries[i].key, sizes[i]});
  add_declared_attributes(use);
  return use;
}

Styling StylingReader::finish() && {
  styling.settings.formula = scope.formula(settings_);
  return std::move(styling);
}

}  // namespace virga::looks
