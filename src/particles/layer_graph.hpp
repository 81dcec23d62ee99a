// A layer of particles as one graph. The rules that build it are the only place where an emitter or
// an affector is defined; the shader and the SIMD kernels are both made from the result.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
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

struct LayerGraph {
  expr::Graph graph;
  std::array<expr::NodeId, out::kCount> outputs{};
  /// The position about the emitter, and how far the quad reaches from it.
  std::array<expr::NodeId, 4> extent{};
  expr::NodeId record = 0;               ///< The address of the record of a particle's birth.
  expr::NodeId life = 0;                 ///< Without its upper limit.
  std::array<expr::NodeId, 2> rates{};   ///< By time, and by distance.
  std::vector<expr::NodeId> counts;      ///< Of the schedule's bursts.
  std::array<expr::NodeId, 4> forces{};  ///< The drag and the force that all particles share.
  bool shares_forces = false;            ///< Whether the graph reads those from the records.
  /// Rates that all particles share. The word after each holds its integral since the record's end.
  std::vector<Column> integrals;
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
};

/// What a layer takes from its effect.
struct Context {
  effect::Reader& reader;
  effect::TextureLoader& textures;
  std::span<const effect::Param> params;
  effect::Field materials, colliders;
  Ticks duration = kNever;
  bool loop = false;
};

/// Errors go to the reader.
void build_layer(const effect::Section& layer, const Context& context, LayerGraph& into);

}  // namespace virga::particles
