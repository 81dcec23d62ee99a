// What the rules of a layer share while they build its graph.
#pragma once

#include <optional>

#include "particles/frame.hpp"
#include "particles/layer_graph.hpp"
#include "particles/values.hpp"

namespace virga::particles {

class Builder {
 public:
  /// Works out which particle a candidate is, and where its emitter was.
  Builder(const effect::Section& keys, const Context& context, LayerGraph& into);

  Expr input(std::uint32_t index, expr::Sources sources, expr::Interval range = {},
             expr::Type type = expr::Type::Real);
  /// 1 where a kernel serves runs with this need.
  Expr when(Need need);
  /// `exact`, but `loose` where the graph is being bounded.
  Expr bounded_as(Expr loose, Expr exact);
  Expr real(Expr row, std::uint32_t word, expr::Interval range = {});
  Expr word(Expr row, std::uint32_t word);
  Vec vector(Expr row, std::uint32_t word, std::size_t size = 3);
  /// A value of the records that all particles share, for which `shared` is the host's formula.
  Expr recorded(Expr shared, std::uint32_t word);

  /// Uniform in 0..1, once for each particle and stream.
  Expr draw(std::uint64_t stream);
  /// `rate` summed over the particle's life so far.
  Expr integral(Expr rate);
  /// Moves the particle. Its velocity becomes that of the new path.
  void move_to(const Vec& position);

  /// A key that gives a direction, which must not be zero.
  Vec unit_vector(const effect::Field& field, bool in_plane = false);

  /// Gives `position`, `size` and the like in live keys the values so far.
  void bind_values();
  /// Gives the names in live keys their meaning at the moment `seconds` ago.
  void bind_time(Expr seconds);
  /// Chooses between the params that a particle was born with, and those in force.
  void use_live_params(bool live);

  const effect::Section& layer;
  effect::Reader& reader;
  effect::TextureLoader& textures;
  LayerGraph& result;
  bool flat = false;  ///< Whether the layer has two dimensions.

  Expr run, record, live_record;  ///< Addresses.
  Expr id, salted_id, key;        ///< Words: the id, that plus the seed's share, and its hash.
  Expr age, life, now;
  Expr age_in_record;  ///< How much of its life it spent in the record of its birth.
  Expr alive;
  Expr strand;  ///< A word that neighbours on one ribbon share, and others do not.
  Frame frame;  ///< The emitter as it stood at the particle's birth. It lives in this frame.
  Expr roll;    ///< That frame's turn about z, in degrees.
  Values values;
  std::vector<expr::Rate> rates;  ///< What is known to change, for `move_to`.

 private:
  struct Identity {
    Expr id, salted_id, age;
    Expr born;  ///< Seconds after `in::kThen`.
    Expr life_draw, longest_life, took_place;
  };

  void find_life_stream();
  Identity identify();
  Identity recycle(const Identity& slot, Expr salt);
  void read_life(const Identity& identity);
  Expr search(std::uint32_t rows_word, std::uint32_t stride, Need need);
  void find_frame();

  std::optional<std::uint64_t> life_stream_;  ///< Under a quota: that of the life's first draw.
  Expr life_draw_;
};

/// Stands for the stride of a record, which is known only when the layer is complete.
inline constexpr std::uint32_t kRecordStride = 0;

/// Sets the position and velocity at birth.
void emit(Builder& b);

}  // namespace virga::particles
