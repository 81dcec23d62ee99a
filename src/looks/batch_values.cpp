#include "looks/batch_values.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "effect/limits.hpp"
#include "particles/layout.hpp"

namespace virga::looks {

void UniformList::clear() {
  names_.clear();
  numbers_.clear();
}

std::span<float> UniformList::add(std::string_view name, std::size_t count) {
  names_.emplace_back(name, count);
  numbers_.resize(numbers_.size() + count);
  return std::span(numbers_).last(count);
}

void UniformList::add(const NamedFormula& values, std::span<const double> inputs) {
  if (values.slots.empty()) return;
  auto next = values.formula.evaluate(inputs, scratch_).begin();
  for (const Slot& slot : values.slots) {
    for (float& number : add(slot.name, slot.size)) {
      const double x = *next++;
      number = std::abs(x) <= limits::kMagnitude ? static_cast<float>(x) : 0;
    }
  }
}

std::span<const Uniform> UniformList::list() {
  list_.clear();
  std::span<const float> rest = numbers_;
  for (const auto& [name, count] : names_) {
    list_.push_back({name, rest.first(count)});
    rest = rest.subspan(count);
  }
  return list_;
}

void BatchValues::OfUse::evaluate(const Use& use, const Moment& moment) {
  uniforms.add(use.uniforms, moment.inputs);
  defaults.add(use.defaults, moment.inputs);
  if (moment.overrides == nullptr) return;
  for (auto& [target, numbers, callback] : moment.overrides->uniforms) {
    if (!use.material || !target.is_in(use)) continue;
    const effect::Declaration* declared = use.material->uniform(target.name);
    if (declared == nullptr) continue;
    if (callback) callback(numbers);
    std::ranges::copy(numbers, uniforms.add(declared->name, numbers.size()).begin());
  }
  for (const auto& [target, callback] : moment.overrides->attributes) {
    const auto slot = std::ranges::find(use.attributes, target.name, &Slot::name);
    if (slot == use.attributes.end() || !target.is_in(use)) continue;
    const AttributeBuffer buffer = callback();
    if (buffer.data != nullptr && buffer.count > 0) given.push_back({slot->name, buffer});
  }
}

ShaderValues BatchValues::OfUse::lend() {
  attributes.clear();
  for (const auto& [name, numbers] : defaults.list()) {
    attributes.push_back({name, {numbers.data(), 1}});
  }
  attributes.insert(attributes.end(), given.begin(), given.end());
  return {uniforms.list(), attributes};
}

void BatchValues::clear() {
  settings.clear();
  for (OfUse* use : {&use_, &splats_}) {
    use->uniforms.clear();
    use->defaults.clear();
    use->given.clear();
  }
}

void BatchValues::evaluate(const Styling& styling, const Moment& moment) {
  clear();
  settings.add(styling.settings, moment.inputs);
  if (styling.wants_time) {
    settings.add("u_time", 1)[0] = static_cast<float>(moment.inputs[particles::in::kNow]);
  }
  if (styling.wants_model) {
    std::ranges::copy(matrix_of(moment.place), settings.add("u_model", 16).begin());
  }
  if (styling.wants_random) {
    std::uint64_t stream = 0;
    for (float& number : settings.add("u_random", 4)) {
      number = static_cast<float>(hash_with(moment.chance, stream++) >> 40) * 0x1p-24f;
    }
  }
  use_.evaluate(styling.use, moment);
  splats_.evaluate(styling.splats, moment);
}

void BatchValues::lend(Batch& batch) {
  batch.settings = settings.list();
  batch.material = use_.lend();
  batch.splats = splats_.lend();
}

}  // namespace virga::looks
