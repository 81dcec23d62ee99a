#include "particles/colliders.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "particles/cluster.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

/// For each collider, the affector that meets it.
std::vector<std::optional<std::size_t>> assign(std::span<const Section> colliders,
                                               std::span<const Section> affectors,
                                               effect::Reader& reader) {
  std::vector<std::string_view> names;
  for (const Section& collider : colliders) names.push_back(collider["name"].value().text());
  std::vector<std::optional<std::size_t>> owners(colliders.size());
  for (std::size_t i = 0; i < affectors.size(); ++i) {
    if (affectors[i].type() != "collide") continue;
    const Field field = affectors[i]["colliders"];
    const Value& given = field.value();
    const std::span<const Value> wanted =
        given.is(Value::Kind::Text) ? std::span(&given, 1) : given.items();
    if (colliders.empty())
      reader.fail(field, "has nothing to meet: the effect has no [[collider]]");
    if (field && wanted.empty()) reader.fail(field, "must name a collider");
    for (const Value& name : wanted) {
      if (std::ranges::count(names, name.text()) > 0) continue;
      reader.fail(field, join("names the unknown collider ", quote(name.text()),
                              suggestion(name.text(), names)));
    }
    for (std::size_t k = 0; k < colliders.size(); ++k) {
      if (field && std::ranges::count(wanted, names[k], &Value::text) == 0) continue;
      if (owners[k]) {
        reader.fail(field, join("must leave out the collider at line ", colliders[k].line(),
                                ", which an earlier collide meets"));
      }
      owners[k] = i;
    }
  }
  return owners;
}

void bind_moment(effect::Reader& reader, LayerGraph& layer, in::Moment moment) {
  const auto input = [&layer, moment](std::size_t number, expr::Interval range) {
    const auto index =
        static_cast<std::uint32_t>(in::params_at(moment, layer.param_numbers) + number);
    return Expr(layer.graph, layer.graph.input(index, expr::Type::Real, expr::kNow, range));
  };
  reader.sources().param = [input](const effect::Param& param, std::size_t component) {
    return input(param.slot + component, param.range);
  };
  reader.bind("time", schema::Stage::Emission, input(layer.param_numbers, {}));
}

Frame read_pose(effect::Reader& reader, const Section& keys) {
  const Vec axis = read_following(reader, keys["axis"]);
  if (dot(axis, axis).value() == 0.0)
    reader.fail(keys["axis"], "must point somewhere, but is zero");
  return Frame::turned(reader.read(keys["position"]), normalize(axis),
                       reader.number(keys["angle"]));
}

bool varies(const Frame& frame) {
  return (frame.position.sources() | frame.axes[0].sources() | frame.axes[1].sources()) != 0;
}

Frame instance_at(Builder& b, std::uint32_t word) {
  const Vec position = b.vector(b.run, word);
  const Frame turned{position, b.real(b.run, word + 3),
                     Frame::axes_of(b.vector(b.run, word + 4, 4))};
  return b.result.local ? turned : choose(b.when(kTurns), turned, Frame{position});
}

}  // namespace

std::vector<Collider> read_colliders(std::span<const Section> affectors, const Context& context,
                                     LayerGraph& into) {
  static constexpr std::string_view kNames[] = {"time"};
  if (std::ranges::count(affectors, "collide", &Section::type) == 0) return {};
  effect::Reader& reader = context.reader;
  reader.begin_layer({}, kNames);
  reader.sources().seed = {into.graph, into.graph.input(in::kSeed, expr::Type::Word, expr::kSeed)};
  const std::vector<Section> all = context.colliders.sections();
  const std::vector<std::optional<std::size_t>> owners = assign(all, affectors, reader);
  std::vector<Collider> colliders;
  std::size_t pieces = 0;
  for (std::size_t i = 0; i < all.size() && !reader.failed(); ++i) {
    if (!owners[i]) continue;
    Collider& collider = colliders.emplace_back();
    collider.affector = *owners[i];
    collider.in_world = all[i]["space"].choice() == "world";
    bind_moment(reader, into, in::Moment::Before);
    collider.pose.before = read_pose(reader, all[i]);
    bind_moment(reader, into, in::Moment::After);
    collider.pose.after = read_pose(reader, all[i]);
    collider.pose.moves = varies(collider.pose.after) ? 1 : 0;
    collider.solid = read_solid(reader, all[i]["shape"].section());
    if ((pieces += collider.solid->pieces) > limits::kSolidPieces) {
      reader.fail(
          affectors[collider.affector]["colliders"],
          join("takes the layer past the limit of ", limits::kSolidPieces, " shapes and edges"));
    }
  }
  if (reader.failed()) colliders.clear();
  cluster(colliders, affectors);
  return colliders;
}

Surroundings::Surroundings(Builder& b) {
  const Frame before = instance_at(b, step_row::kBefore);
  const Frame after = instance_at(b, step_row::kAfter);
  const Expr carried = b.when(kCarried);
  const Frame first_origin{b.vector(b.run, step_row::kOrigin)};
  if (b.result.local) {
    const Frame own{b.lineage.origin};
    instance.before = instance.after = own.find(Frame());
    world = {own.find(before.find(first_origin)), own.find(after.find(first_origin)), carried};
    return;
  }
  instance = {choose(carried, b.frame.find(before), {}), choose(carried, b.frame.find(after), {}),
              carried};
  world.before = world.after = b.frame.find(first_origin);
}

Passing Surroundings::place(const Collider& collider) const {
  const Passing& base = collider.in_world ? world : instance;
  return {base.before.place(collider.pose.before), base.after.place(collider.pose.after),
          collider.pose.moves.value() == 0.0 ? base.moves : 1};
}

}  // namespace virga::particles
