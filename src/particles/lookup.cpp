#include "particles/lookup.hpp"

#include <bit>

#include "particles/walker.hpp"

namespace virga::particles {

Lookup::Lookup(LayerGraph& into)
    : result(into), run(input(in::kRun, expr::kParticle, {}, expr::Type::Word)) {}

Expr Lookup::input(std::uint32_t index, expr::Sources sources, expr::Interval range,
                   expr::Type type) {
  return {result.graph, result.graph.input(index, type, sources, range)};
}

Expr Lookup::when(Need need) {
  const auto bit = static_cast<std::uint32_t>(std::countr_zero<unsigned>(need));
  return input(in::kSwitch + bit, expr::kParticle, {0, 1});
}

Expr Lookup::bounded_as(Expr loose, Expr exact) {
  return select(input(in::kBounding, expr::kParticle, {0, 1}), loose, exact);
}

Expr Lookup::real(Expr row, std::uint32_t word, expr::Interval range) {
  return {result.graph, result.graph.fetch(row.in(result.graph), word, expr::Type::Real, range)};
}

Expr Lookup::word(Expr row, std::uint32_t word) {
  return {result.graph, result.graph.fetch(row.in(result.graph), word, expr::Type::Word)};
}

Vec Lookup::vector(Expr row, std::uint32_t word, std::size_t size) {
  Vec v;
  v.size = size;
  for (std::uint32_t i = 0; i < size; ++i) v[i] = real(row, word + i);
  return v;
}

Expr Lookup::search(std::uint32_t first_word, std::uint32_t count_word, std::uint32_t stride,
                    Need need, Expr ago) {
  const Expr first = word(run, first_word);
  expr::Graph& graph = result.graph;
  const std::array args{first.in(graph), word(run, count_word).in(graph),
                        bits(ago).in(graph, expr::Type::Word), expr::NodeId{0}};
  const Expr found(graph, graph.make(expr::Op::Search, args, stride));
  return assume(select(when(need), found, first), {}, expr::kParticle);
}

Expr Lookup::find_record(Expr ago) {
  return search(run_row::kRecord, run_row::kRecordRows, kRecordStride, kChanges, ago);
}

Expr Lookup::find_later_record(Expr ago) {
  return search(run_row::kRecord, run_row::kLaterRecords, kRecordStride, kChanges, ago);
}

std::array<Expr, 2> Lookup::find_leg(Expr ago) {
  const Expr row = search(run_row::kPath, run_row::kPathRows, kLegQuads, kMoves,
                          ago + real(run, run_row::kPathLead));
  const Expr lane = word(run, run_row::kLane);
  const Expr in_convoy = select(when(kConvoyed), to_real(lane), 0);
  return {row, select(in_convoy, word_add(word(row, frame_row::kLegs), lane), row)};
}

Vec Lookup::find_emitter_velocity(Expr ago) {
  return vector(find_leg(ago)[1], path_row::kVelocity);
}

Lookup::Stance Lookup::find_stance(Expr ago, Expr sought) {
  const Expr lead = real(run, run_row::kPathLead);
  const auto [found, row] = find_leg(sought);
  const Expr since =
      clamp(real(found, path_row::kAge) - (ago + lead), 0, real(row, path_row::kSpan));
  const Expr elapsed = select(when(kMoves), since, 0);
  const Expr turn = word_add(word_multiply(row, word(run, run_row::kTurnFactor)),
                             word(run, run_row::kTurnOffset));
  const auto along = [&](Expr address, std::uint32_t value, std::uint32_t rate, std::size_t size) {
    return vector(address, rate, size) * elapsed + vector(address, value, size);
  };
  const Expr turns = when(kTurns);
  Frame frame;
  frame.position = along(row, path_row::kPosition, path_row::kVelocity, 3);
  frame.scale = select(turns, along(turn, turn_row::kScale, turn_row::kScaleRate, 1)[0], 1);
  const Expr roll = select(turns, along(turn, turn_row::kRoll, turn_row::kRollRate, 1)[0], 0);
  result.constants.resize(turn_row::kWords);
  write_no_turn(result.constants.data());

  const auto axes = Frame::axes_of(along(turn, turn_row::kRotation, turn_row::kRotationRate, 4));
  for (std::size_t i = 0; i < 3; ++i) frame.axes[i] = choose(turns, axes[i], frame.axes[i]);
  return {frame, roll};
}

}  // namespace virga::particles
