#include "particles/builder.hpp"

#include <bit>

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

}  // namespace

Builder::Builder(const effect::Section& keys, const Context& context, LayerGraph& into)
    : layer(keys), reader(context.reader), textures(context.textures), result(into) {
  flat = reader.constant(layer["dimensions"]) == 2;
  run = input(in::kRun, expr::kParticle, {}, Type::Word);
  now = input(in::kNow, expr::kNow);
  reader.sources().seed = input(in::kSeed, expr::kSeed, {}, Type::Word);
  use_live_params(false);
  if (result.schedule.quota) find_life_stream();
  const Identity identity = identify();
  id = identity.id;
  salted_id = identity.salted_id;
  key = hash(salted_id);
  strand = word(run, run_row::kSalt);
  age = assume(bounded_as(input(in::kAnyAge, expr::kParticle, kAnyLife), identity.age), kAnyLife,
               expr::kParticle | expr::kAge);
  rates = {{age, 1}, {now, 1}};

  record = search(run_row::kRecord, kRecordStride, kChanges);
  result.record = record.in(result.graph);
  live_record = word(run, run_row::kLiveRecord);
  age_in_record = age - select(when(kChanges), real(record, record_row::kEndAge, kAnyLife), 0);
  find_frame();

  const Expr born = assume(bounded_as(0, identity.born), {}, expr::kParticle);
  const Expr birth = input(in::kThen, expr::kThen) + born;
  reader.sources().draw = [this](std::uint64_t stream) { return draw(stream); };
  reader.bind("time", Stage::Emission, now);
  reader.bind("time", Stage::Birth, birth);
  reader.bind("birth", Stage::Birth, birth);
  reader.bind("id", Stage::Birth, assume(to_real(word_and(id, 0xffffff)), {}, expr::kParticle));
  read_life(identity);
  reader.bind("life", Stage::Birth, life);
  bind_time(0);
}

Expr Builder::input(std::uint32_t index, expr::Sources sources, Interval range, Type type) {
  return {result.graph, result.graph.input(index, type, sources, range)};
}

Expr Builder::when(Need need) {
  const auto bit = static_cast<std::uint32_t>(std::countr_zero<unsigned>(need));
  return input(in::kSwitch + bit, expr::kParticle, {0, 1});
}

Expr Builder::bounded_as(Expr loose, Expr exact) {
  return select(input(in::kBounding, expr::kParticle, {0, 1}), loose, exact);
}

Expr Builder::real(Expr row, std::uint32_t word, Interval range) {
  return {result.graph, result.graph.fetch(row.in(result.graph), word, Type::Real, range)};
}

Expr Builder::word(Expr row, std::uint32_t word) {
  return {result.graph, result.graph.fetch(row.in(result.graph), word, Type::Word)};
}

Vec Builder::vector(Expr row, std::uint32_t word, std::size_t size) {
  Vec v;
  v.size = size;
  for (std::uint32_t i = 0; i < size; ++i) v[i] = real(row, word + i);
  return v;
}

Expr Builder::recorded(Expr shared, std::uint32_t word) {
  return shared.value() ? shared : bounded_as(shared, real(record, word, shared.range()));
}

Expr Builder::draw(std::uint64_t stream) {
  return stream == life_stream_ ? life_draw_ : expr::draw(key, multiplier(stream));
}

Expr Builder::integral(Expr rate) {
  const auto is_shared = [](Expr x) {
    return !x.value() && x.only_from(expr::kParams | expr::kNow | expr::kSeed);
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
  const std::uint32_t at = result.record_words;
  result.record_words += 2;
  result.integrals.push_back({rate.in(result.graph), at});
  const Expr later = select(when(kChanges), real(record, at + 1), 0);
  const Expr sum = assume(recorded(rate, at) * age_in_record + later, (rate * age).range());
  rates.push_back({sum, bounded_as(rate, real(live_record, at))});
  return sum;
}

void Builder::move_to(const Vec& position) {
  values.position = position;
  values.velocity = derivative(result.graph, position, rates);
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
        live ? in::params_at(in::Moment::Live, result.param_numbers) : std::size_t{in::kParam};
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

Builder::Identity Builder::identify() {
  const Expr index = input(in::kIndex, expr::kParticle, {}, Type::Word);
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
  return result.schedule.quota ? recycle(plain, word(run, run_row::kSalt)) : plain;
}

// A pool keeps a quota full without state. Each slot starts with a few lives of one length, which
// spreads the slots' phases evenly. After those come pairs of lives with mirrored draws: a pair is
// always as long as the shortest life and the longest together, so any moment's pair is known at
// once, and no slot is ever empty.
Builder::Identity Builder::recycle(const Identity& slot, Expr salt) {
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

  const Expr pool = select(when(kRationed), to_real(slots), 0);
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
  alive = select(identity.took_place, age < min(life, identity.longest_life), 0);
}

Expr Builder::search(std::uint32_t rows_word, std::uint32_t stride, Need need) {
  // A pool's births are not cut where params or paths change. Taking them to be a little older
  // keeps one that falls exactly on a change from flickering between the two sides.
  const Expr sought = result.schedule.quota ? age * 1.00001 + 2e-5 : age;
  const Expr first = word(run, rows_word);
  expr::Graph& graph = result.graph;
  const std::array args{first.in(graph), word(run, rows_word + 1).in(graph), bits(sought).in(graph),
                        expr::NodeId{0}};
  const Expr found(graph, graph.make(Op::Search, args, stride));
  return assume(select(when(need), found, first), {}, expr::kParticle);
}

void Builder::find_frame() {
  const Expr row = search(run_row::kPath, quads_for(path_row::kWords), kMoves);
  const Expr since = clamp(real(row, path_row::kAge) - age, 0, real(row, path_row::kSpan));
  const Expr elapsed = select(when(kMoves), since, 0);
  const Expr turn = word_add(word_multiply(row, word(run, run_row::kTurnFactor)),
                             word(run, run_row::kTurnOffset));
  const auto along = [&](Expr address, std::uint32_t value, std::uint32_t rate, std::size_t size) {
    return vector(address, rate, size) * elapsed + vector(address, value, size);
  };
  const Expr turns = when(kTurns);
  frame.position = along(row, path_row::kPosition, path_row::kVelocity, 3);
  frame.scale = select(turns, along(turn, turn_row::kScale, turn_row::kScaleRate, 1)[0], 1);
  roll = select(turns, along(turn, turn_row::kRoll, turn_row::kRollRate, 1)[0], 0);
  result.constants.resize(turn_row::kWords);
  result.constants[turn_row::kScale] = result.constants[turn_row::kRotation + 3] = real_word(1);

  const auto axes = Frame::axes_of(along(turn, turn_row::kRotation, turn_row::kRotationRate, 4));
  for (std::size_t i = 0; i < 3; ++i) frame.axes[i] = choose(turns, axes[i], frame.axes[i]);
}

}  // namespace virga::particles
