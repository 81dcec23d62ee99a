#include "particles/builder.hpp"

#include "effect/limits.hpp"

namespace virga::particles {
namespace {

using expr::Interval;
using expr::Op;
using expr::Type;
using schema::Stage;

/// With room for rounding, and for a pool's padding.
constexpr Interval kAnyLife{0, 2 * limits::kLife};

std::uint32_t multiplier(std::uint64_t stream) { return static_cast<std::uint32_t>(stream); }

/// `x` with 0 in the place of `part`.
Expr without(Expr x, Expr part) {
  if (x.graph() == nullptr) return x;
  expr::Graph& graph = *x.graph();
  const std::vector<std::uint8_t> needed = graph.needed_by(std::array{x.in(graph)});
  std::vector<expr::NodeId> copies(needed.size());
  for (expr::NodeId id = 0; id < needed.size(); ++id) {
    if (needed[id] == 0) continue;
    expr::Node node = graph[id];
    if (node.op == Op::Assume && node.sources == graph[node.args[0]].sources) {
      node.sources = graph[copies[node.args[0]]].sources;
    }
    copies[id] = id == part.in(graph) ? graph.constant(0) : graph.copy(node, copies);
  }
  return {graph, copies[x.in(graph)]};
}

}  // namespace

Builder::Builder(const effect::Section& keys, const Context& context, LayerGraph& into,
                 const Lineage& start)
    : Lookup(into),
      layer(keys),
      reader(context.reader),
      textures(context.textures),
      lineage(start),
      period_(context.loop ? to_seconds(context.duration) : 0) {
  flat = reader.constant(layer["dimensions"]) == 2;
  now = input(in::kNow, expr::kNow);
  reader.sources().seed = input(in::kSeed, expr::kSeed, {}, Type::Word);
  use_live_params(false);
  if (lineage.rationed) find_life_stream();
  const bool child = lineage.identity.has_value();
  const Identity identity = child ? *lineage.identity : identify();
  id = identity.id;
  salted_id = identity.salted_id;
  key = hash(salted_id);
  strand = child ? lineage.strand : word(run, run_row::kStrand);
  present_age = age =
      assume(bounded_as(input(in::kAnyAge, expr::kParticle, kAnyLife), identity.age), kAnyLife,
             expr::kParticle | expr::kAge);
  rates = {{age, 1}, {now, 1}};

  // A pool's births are not cut where params or paths change. Taking them to be a little older
  // keeps one that falls exactly on a change from flickering between the two sides.
  const Expr sought = lineage.rationed ? age * 1.00001 + 2e-5 : age;
  record = child ? find_later_record(age + kSettling) : find_record(sought);
  result.records.push_back(record.in(result.graph));
  live_record = word(run, run_row::kLiveRecord);
  age_in_record = age - select(when(kChanges), real(record, record_row::kEndAge, kAnyLife), 0);
  const Stance stance = child ? lineage.stance : find_stance(age, sought);
  frame = stance.frame;
  roll = stance.roll;

  const Expr then = input(in::kThen, expr::kThen);
  born = identity.born;
  const Expr birth =
      then + assume(bounded_as(0, child ? wrapped(then, born) : born), {}, expr::kParticle);
  reader.sources().draw = [this](std::uint64_t stream) { return draw(stream); };
  reader.bind("time", Stage::Emission, now);
  reader.bind("time", Stage::Birth, birth);
  reader.bind("birth", Stage::Birth, birth);
  reader.bind("id", Stage::Birth, assume(to_real(word_and(id, 0xffffff)), {}, expr::kParticle));
  if (child) reader.bind("sibling", Stage::Birth, assume(identity.sibling, {}, expr::kParticle));
  // The host has to know a family's lives, so they go by the params of its founder.
  read_life(identity);
  param_set_ = lineage.generation * in::kGeneration;
  use_live_params(false);
  reader.bind("life", Stage::Birth, life);
  bind_time(0);
}

Expr Builder::wrapped(Expr clock, Expr offset) const {
  if (period_ == 0) return offset;
  return offset - floor((clock + offset + 1e-6) / period_) * period_;
}

void Builder::look_back(Expr then) {
  // Adding a word that is always 0 keeps a constant age from folding away with its derivatives.
  age =
      assume(then + real(run, run_row::kSlots, {0, 1e-30}), kAnyLife, expr::kParticle | expr::kAge);
  ago = max(present_age - then, 0);
  const Expr clock = input(in::kNow, expr::kNow);
  lag_ = assume(bounded_as(0, wrapped(clock, -ago)), {}, expr::kParticle | expr::kAge);
  now = clock + *lag_;
  live_record = find_later_record(ago);
  rates = {{age, 1}, {*lag_, 1}};
  bind_time(0);
}

Expr Builder::recorded(Expr shared, std::uint32_t word) {
  return shared.value() ? shared : bounded_as(shared, real(record, word, shared.range()));
}

Expr Builder::draw(std::uint64_t stream) {
  return stream == life_stream_ ? life_draw_ : expr::draw(key, multiplier(stream));
}

Expr Builder::integral(Expr rate) {
  // The host samples a rate at the present, whatever moment is looked at.
  const auto at_present = [this](Expr x) { return lag_ ? without(x, *lag_) : x; };
  const auto is_shared = [&](Expr x) {
    return !x.value() && at_present(x).only_from(expr::kParams | expr::kNow | expr::kSeed);
  };
  if (!is_shared(rate)) {
    // A particle's own factor can stand outside the sum.
    const expr::Node node = result.graph[rate.in(result.graph)];
    for (std::size_t i = 0; i < 2 && node.op == Op::Multiply; ++i) {
      const Expr shared(result.graph, node.args[i]);
      const Expr own(result.graph, node.args[1 - i]);
      if (is_shared(shared) && (own.sources() & (expr::kNow | expr::kAge)) == 0)
        return integral(shared) * own;
    }
    return rate * age;
  }
  const expr::NodeId driver = at_present(rate).in(result.graph);
  if (std::ranges::count(result.integrals, driver, &Column::node) == 0) {
    result.integrals.push_back({driver, result.record_words});
    result.record_words += 2;
  }
  const std::uint32_t at = std::ranges::find(result.integrals, driver, &Column::node)->word;
  Expr later = select(when(kChanges), real(record, at + 1), 0);
  Expr seconds = age_in_record;
  if (lag_) {
    const Expr rest = ago - real(live_record, record_row::kEndAge);
    const Expr since = real(live_record, at) * rest + real(live_record, at + 1);
    later = select(when(kChanges), later - since, 0);
    seconds = select(when(kChanges), seconds, age);
  }
  const Expr sum = assume(recorded(rate, at) * seconds + later, (rate * age).range());
  rates.push_back({sum, bounded_as(rate, real(live_record, at))});
  return sum;
}

void Builder::move_to(const Vec& position) {
  values.position = position;
  values.velocity = derivative(result.graph, position, rates);
  for (std::size_t i = 0; i < position.size; ++i)
    rates.push_back({position[i], values.velocity[i]});
}

Vec Builder::unit_vector(const effect::Field& field, bool in_plane) {
  Vec v = reader.read(field);
  if (in_plane) v[2] = 0;
  if (dot(v, v).value() == 0.0) reader.fail(field, "must point somewhere, but is zero");
  return normalize(v);
}

void Builder::bind_values() {
  reader.bind("position", Stage::Live, values.position);
  reader.bind("velocity", Stage::Live, values.velocity);
  reader.bind("size", Stage::Live, values.size);
  reader.bind("rotation", Stage::Live, values.rotation);
  reader.bind("color", Stage::Live, values.color);
}

void Builder::bind_time(Expr seconds) {
  const Expr then = max(age - seconds, 0);
  reader.bind("time", Stage::Live, now - seconds);
  reader.bind("age", Stage::Live, then);
  reader.bind("progress", Stage::Live, assume(then / life, {0, 1}));
}

void Builder::use_live_params(bool live) {
  reader.sources().param = [this, live](const effect::Param& param, std::size_t component) {
    const std::size_t first =
        live ? in::params_at(in::Moment::Live, result.param_numbers) : in::kParam + param_set_;
    const std::size_t index = first + param.slot + component;
    return input(static_cast<std::uint32_t>(index), live ? expr::kNow : expr::kParams, param.range);
  };
}

// A quota deals out the life's first draw itself. Reading the life once, with stand-ins, finds it.
void Builder::find_life_stream() {
  const Expr any = input(in::kAnySign, expr::kParticle, {-1, 1});
  for (const std::string_view name : {"time", "birth", "id"}) reader.bind(name, Stage::Birth, any);
  reader.sources().draw = [this, any](std::uint64_t stream) {
    if (!life_stream_) life_stream_ = stream;
    return any;
  };
  reader.read_unclamped(layer["life"]);
}

Identity Builder::identify() {
  const Expr index = lineage.index.value_or(input(in::kIndex, expr::kParticle, {}, Type::Word));
  const Expr interval = real(run, run_row::kInterval);
  const Expr younger = to_real(word_subtract(word(run, run_row::kLast), index));
  const Expr offset = word(run, run_row::kIdOffset);
  const Identity plain{.id = word_add(index, offset),
                       .salted_id = word_add(index, word_add(offset, word(run, run_row::kSalt))),
                       .age = younger * interval + real(run, run_row::kYoungest),
                       .born = to_real(word_add(index, word(run, run_row::kThenOffset))) * interval,
                       .life_draw = 0,
                       .longest_life = limits::kLife,
                       .took_place = 1};
  return lineage.rationed ? recycle(plain, word(run, run_row::kSalt)) : plain;
}

// A pool keeps a quota full without state. Each slot starts with a few lives of one length, which
// spreads the slots' phases evenly. After those come pairs of lives with mirrored draws: a pair is
// always as long as the shortest life and the longest together, so any moment's pair is known at
// once, and no slot is ever empty.
Identity Builder::recycle(const Identity& slot, Expr salt) {
  const std::uint32_t stream = multiplier(life_stream_.value_or(0));
  const Expr slots = word(run, run_row::kSlots);
  const auto id_of = [&](Expr lives) { return word_add(slot.id, word_multiply(lives, slots)); };
  const auto draw_of = [&](Expr of) { return expr::draw(hash(word_add(of, salt)), stream); };
  const Expr shortest = real(run, run_row::kShortest);
  const Expr span = real(run, run_row::kSpan);
  const Expr first_lives = real(run, run_row::kFirstLives);

  const Expr first_draw = draw_of(slot.id);
  const Expr first_length = max(first_draw * span + shortest, 1e-9);
  const Expr lives = floor(slot.age / first_length);
  const Expr early = lives < first_lives;

  const Expr pair_length = shortest * 2 + span;
  const Expr since = slot.age - first_lives * first_length;
  const Expr pairs = max(floor(since / pair_length), 0);
  const Expr in_pair = since - pairs * pair_length;
  const Expr all_pairs = word_add(to_word(pairs), word(run, run_row::kPairsDone));
  const Expr pair_id = id_of(word_add(to_word(first_lives), word_multiply(all_pairs, 2)));
  const Expr pair_draw = draw_of(pair_id);
  const Expr turn = pair_draw * span + shortest;
  const Expr second = turn <= in_pair;

  const Expr later_id = select(second, word_add(pair_id, slots), pair_id);
  const Expr later_age = select(second, in_pair - turn, in_pair);
  const Expr own_age = max(select(early, slot.age - lives * first_length, later_age), 0);
  const Expr own_draw = select(early, first_draw, select(second, 1 - pair_draw, pair_draw));
  // Outside a pool, the draw may be dealt from strata in turn; see `Thinning`.
  const Expr stratum =
      to_real(word_and(word_multiply(slot.id, 39), word(run, run_row::kStrataMask)));
  const Expr dealt = (stratum + first_draw) * real(run, run_row::kStratumWidth);

  const bool pools = !result.descent && !result.reports.any();
  const Expr pool = pools ? select(when(kRationed), to_real(slots), 0) : 0;
  const Expr own_id = select(early, id_of(to_word(lives)), later_id);
  return {.id = select(pool, own_id, slot.id),
          .salted_id = select(pool, word_add(own_id, salt), slot.salted_id),
          .age = select(pool, own_age, slot.age),
          .born = select(pool, -own_age, slot.born),
          .life_draw = select(pool, own_draw, select(when(kRationed), dealt, first_draw)),
          .longest_life = select(pool, own_draw * span + shortest, limits::kLife),
          .took_place = select(pool, real(run, run_row::kClosedAge) < own_age, 1)};
}

void Builder::read_life(const Identity& identity) {
  const Expr any = input(in::kAnyLifeDraw, expr::kParticle, {0, 1});
  life_draw_ = assume(bounded_as(any, identity.life_draw), {0, 1}, expr::kParticle);
  const Expr wanted = max(reader.read_unclamped(layer["life"])[0], 0);
  result.life = wanted.in(result.graph);
  life = min(wanted, limits::kLife);
  if (lineage.identity) life = assume(life, {}, expr::kParticle);
  took_place = identity.took_place;
  const Expr end = min(life, identity.longest_life);
  // A ribbon's tail is held at the very end of a life.
  alive = select(took_place, age < (lineage.ribbon ? end * 1.0001 : end), 0);
}

}  // namespace virga::particles
