// A layer of particles as one graph. The rules that build it are the only place where an emitter or
// an affector is defined; the shader and the SIMD kernels are both made from the result.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/params.hpp"
#include "effect/reader.hpp"
#include "effect/section.hpp"
#include "effect/textures.hpp"
#include "expr/math.hpp"
#include "particles/layout.hpp"
#include "particles/schedule.hpp"
#include "particles/view.hpp"
#include "virga/draw_list.hpp"

namespace virga::particles {

enum class Sort : std::uint8_t { None, Depth, YoungestOnTop, OldestOnTop };

/// A value that the host works out and writes at a word of a row.
struct Column {
  expr::NodeId node;
  std::uint32_t word;
};

/// The drag and the force that a generation shares, and where its `past_row` is in a record.
struct PastForces {
  std::array<expr::NodeId, 4> drivers{};
  std::uint32_t word = 0;
};

/// How a sub-emitter is born from its parent. Times are seconds after the trigger, which for
/// `Trigger::Path` is the parent's birth.
struct Descent {
  static constexpr double kEndless = 1e9;

  Trigger on = Trigger::Death;
  bool from_spawns = false;  ///< Whether the parent is stepped.
  bool streams = false;
  double start = 0, stop = kEndless;
  std::vector<double> bursts{};
};

struct LayerGraph {
  expr::Graph graph;
  std::array<expr::NodeId, out::kCount> outputs{};
  /// The position about the emitter, and how far the quad reaches from it.
  std::array<expr::NodeId, 4> extent{};
  /// The address of the record of a particle's birth; in a family, of each generation's.
  std::vector<expr::NodeId> records;
  expr::NodeId life = 0;                 ///< Without its upper limit.
  std::array<expr::NodeId, 2> rates{};   ///< By time, and by distance.
  std::vector<expr::NodeId> counts;      ///< Of the schedule's bursts.
  std::array<expr::NodeId, 4> forces{};  ///< The drag and the force that all particles share.
  bool shares_forces = false;            ///< Whether the graph reads those from the records.
  /// Rates that all particles share. The word after each holds its integral since the record's end.
  std::vector<Column> integrals;
  std::vector<PastForces> past_forces;
  std::uint32_t record_words = record_row::kColumns;
  std::vector<std::uint32_t> constants;  ///< The start of the table.

  Schedule schedule;
  Look look;
  ViewUse view;
  std::shared_ptr<const effect::Texture> texture;
  std::size_t fields = Sprites::Age;         ///< How many of a sprite's it has.
  std::vector<std::size_t> attribute_sizes;  ///< Of its material's.
  Sort sort = Sort::None;
  bool local = false;
  std::string why_stepped;                ///< Empty for a layer in closed form.
  std::vector<std::uint8_t> state_words;  ///< Those that a stepped layer stores.
  std::size_t param_numbers = 0;

  std::optional<Descent> descent;
  bool has_children = false, ribbon = false, visible = true;
  Triggers events;               ///< What it tells the game,
  Triggers reports;              ///< and all that it tells the host.
  std::size_t size_numbers = 1;  ///< 2 where width and height differ.
};

/// What a layer takes from its effect.
struct Context {
  effect::Reader& reader;
  effect::TextureLoader& textures;
  std::span<const effect::Param> params;
  effect::Field materials, colliders;
  Ticks duration = kNever;
  bool loop = false;
  Ticks emission_end = kNever;  ///< Nothing is born from then on; in a loop, in each lap.
};

/// A layer's place in its family.
struct Kin {
  struct Ancestor {
    effect::Section keys;
    std::shared_ptr<const Program> program;
  };

  std::vector<Ancestor> ancestors{};  ///< Its parent first.
  Triggers triggers{};                ///< Those of its children.
  std::uint64_t salt = 0;
};

/// Errors go to the reader.
void build_layer(const effect::Section& layer, const Context& context, const Kin& kin,
                 LayerGraph& into);

}  // namespace virga::particles
