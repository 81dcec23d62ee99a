// Picks one of many rows by its weight, in a time that does not depend on how many there are.
#pragma once

#include <span>
#include <vector>

#include "particles/frame.hpp"

namespace virga::particles {

class Builder;

/// Walker's alias method, set up as by Vose. The rows go among the layer's constants.
class AliasTable {
 public:
  /// The words of a row from here on are the caller's.
  static constexpr std::uint32_t kOwn = 2;

  /// Each row has so many `words` of the caller's.
  explicit AliasTable(std::uint32_t words);

  /// A row of no weight is left out.
  void add(double weight, std::span<const std::uint32_t> words);
  [[nodiscard]] bool empty() const { return weights_.empty(); }

  /// The address of a particle's row, given two of its draws. There must be a row.
  Expr pick(Builder& b, Expr first_draw, Expr second_draw) &&;

 private:
  std::uint32_t quads_;
  std::vector<double> weights_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace virga::particles
