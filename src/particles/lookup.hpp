// How a layer's graph reads its inputs and the table.
#pragma once

#include "particles/frame.hpp"
#include "particles/layer_graph.hpp"

namespace virga::particles {

/// Stands for the stride of a record, which is known only when the layer is complete.
inline constexpr std::uint32_t kRecordStride = 0;

/// Taking a birth to be this much older keeps one that falls exactly on a change of params or of
/// path from flickering between the two sides.
inline constexpr double kSettling = 5e-5;

class Lookup {
 public:
  /// Where the emitter stood at some moment.
  struct Stance {
    Frame frame{};
    Expr roll{};  ///< The frame's turn about z, in degrees.
  };

  explicit Lookup(LayerGraph& into);

  Expr input(std::uint32_t index, expr::Sources sources, expr::Interval range = {},
             expr::Type type = expr::Type::Real);
  /// 1 where a kernel serves runs with this need.
  Expr when(Need need);
  /// `exact`, but `loose` where the graph is being bounded.
  Expr bounded_as(Expr loose, Expr exact);
  Expr real(Expr row, std::uint32_t word, expr::Interval range = {});
  Expr word(Expr row, std::uint32_t word);
  Vec vector(Expr row, std::uint32_t word, std::size_t size = 3);

  // Each of these looks `ago` seconds back, among the rows in which the run's births fall.
  Expr find_record(Expr ago);
  /// `sought` decides between two legs.
  Stance find_stance(Expr ago, Expr sought);
  /// In the world.
  Vec find_emitter_velocity(Expr ago);
  /// The same among all records since.
  Expr find_later_record(Expr ago);

  LayerGraph& result;
  Expr run;  ///< Its address.

 private:
  /// The row of the path that a search for `ago` finds, and the one that holds its leg.
  std::array<Expr, 2> find_leg(Expr ago);
  Expr search(std::uint32_t first_word, std::uint32_t count_word, std::uint32_t stride, Need need,
              Expr ago);
};

}  // namespace virga::particles
