#include "world/substances.hpp"

#include "base/text.hpp"
#include "world/flat_keys.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Reader;
using effect::Section;
using liquid::Substance;
using liquid::SubstanceId;

constexpr std::pair<std::string_view, float Substance::*> kFigures[] = {
    {"density", &Substance::density},     {"viscosity", &Substance::viscosity},
    {"tension", &Substance::tension},     {"friction", &Substance::friction},
    {"mixing", &Substance::mixing},       {"repulsion", &Substance::repulsion},
    {"stiffness", &Substance::stiffness}, {"damping", &Substance::damping}};

void read_fields(Reader& reader, const Section& keys, Substance& substance) {
  for (const auto& [key, figure] : kFigures) {
    if (keys[key]) substance.*figure = read_float(reader, keys[key]);
  }
  if (keys["color"]) substance.color = read_color(reader, keys["color"]);
  if (keys["barrier"]) substance.barrier = keys["barrier"].value().flag();
  if (const Field form = keys["form"]) {
    substance.form =
        static_cast<liquid::Form>(*effect::find_choice(form.key->choices, form.value().text()));
  }
}

SubstanceId named(Reader& reader, const Field& field, std::string_view name,
                  std::span<const Substance> known) {
  const Result<SubstanceId> id = find_substance(known, name);
  if (id) return *id;
  reader.fail(field, "names an " + id.error().message);
  return SubstanceId::Water;
}

}  // namespace

std::vector<Substance> read_substances(Reader& reader, const Field& all) {
  const std::span<const Substance> built_in = liquid::builtin_substances();
  std::vector<Substance> known(built_in.begin(), built_in.end());
  for (const auto& [name, keys] : all.named_sections()) {
    const Result<SubstanceId> same = find_substance(known, name);
    SubstanceId like = same ? *same : SubstanceId::Water;
    if (keys["like"]) like = read_substance(reader, keys["like"], known);
    Substance substance = known[static_cast<std::size_t>(like)];
    read_fields(reader, keys, substance);
    Substance& entry = same ? known[static_cast<std::size_t>(*same)] : known.emplace_back();
    substance.name = same ? entry.name : std::string(name);
    entry = std::move(substance);
    if (known.size() > liquid::kMaxSubstances) {
      reader.fail(all, join("passes the limit of ", liquid::kMaxSubstances - built_in.size(),
                            " substances besides the built-in ones"));
      break;
    }
  }
  return known;
}

Result<SubstanceId> find_substance(std::span<const Substance> known, std::string_view name) {
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (equal_ignoring_case(known[i].name, name)) return static_cast<SubstanceId>(i);
  }
  std::vector<std::string_view> names;
  for (const Substance& substance : known) names.push_back(substance.name);
  std::string hint = suggestion(name, names);
  if (hint.empty()) hint = "; expected " + alternatives(names);
  return Error{join("unknown substance ", quote(name), hint.size() < 250 ? hint : "")};
}

SubstanceId read_substance(Reader& reader, const Field& field, std::span<const Substance> known) {
  return named(reader, field, field.value().text(), known);
}

liquid::Substances read_substance_set(Reader& reader, const Field& field,
                                      std::span<const Substance> known) {
  if (field.value().is(Value::Kind::Text)) return read_substance(reader, field, known);
  liquid::Substances set;
  for (const Value& item : field.value().items()) {
    set = set | named(reader, field, item.text(), known);
  }
  return set;
}

}  // namespace virga::world
