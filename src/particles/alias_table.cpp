#include "particles/alias_table.hpp"

#include <numeric>

#include "particles/builder.hpp"

namespace virga::particles {
namespace {

/// The chance that one who comes to a row stays, and the address of the row where the others go.
constexpr std::uint32_t kAliasStay = 0, kAliasOther = 1;

}  // namespace

AliasTable::AliasTable(std::uint32_t words) : quads_(quads_for(kOwn + words)) {}

void AliasTable::add(double weight, std::span<const std::uint32_t> words) {
  if (!(weight > 0)) return;
  weights_.push_back(weight);
  rows_.insert(rows_.end(), {real_word(1), 0});
  rows_.insert(rows_.end(), words.begin(), words.end());
  rows_.resize(weights_.size() * quads_ * 4);
}

Expr AliasTable::pick(Builder& b, Expr first_draw, Expr second_draw) && {
  std::vector<std::uint32_t>& constants = b.result.constants;
  const auto first = static_cast<std::uint32_t>(constants.size() / 4);
  const auto count = static_cast<double>(weights_.size());
  const double mean = std::accumulate(weights_.begin(), weights_.end(), 0.0) / count;
  std::vector<std::uint32_t> light, heavy;
  for (std::uint32_t i = 0; i < weights_.size(); ++i) {
    (weights_[i] < mean ? light : heavy).push_back(i);
  }
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t giver = light.back(), taker = heavy.back();
    light.pop_back();
    const auto row = std::span(rows_).subspan(std::size_t{4} * quads_ * giver);
    row[kAliasStay] = real_word(weights_[giver] / mean);
    row[kAliasOther] = first + quads_ * taker;
    weights_[taker] -= mean - weights_[giver];
    if (weights_[taker] >= mean) continue;
    heavy.pop_back();
    light.push_back(taker);
  }
  constants.insert(constants.end(), rows_.begin(), rows_.end());

  const Expr slot = to_word(min(floor(first_draw * count), count - 1));
  const Expr row = word_add(word_multiply(slot, quads_), first);
  return select(second_draw < b.real(row, kAliasStay), row, b.word(row, kAliasOther));
}

}  // namespace virga::particles
