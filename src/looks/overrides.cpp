#include "looks/overrides.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "effect/limits.hpp"

namespace virga::looks {
namespace {

using effect::Declaration;
using Target = Overrides::Target;

Target target_of(std::string_view name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos) return {{}, std::string(name)};
  return {std::string(name.substr(0, dot)), std::string(name.substr(dot + 1))};
}

template <class Visit>
void for_each_use(std::span<const Styling> layers, const Target& target, const Visit& visit) {
  for (const Styling& layer : layers) {
    for (const Use* use : {&layer.use, &layer.splats}) {
      if (target.is_in(*use)) visit(*use);
    }
  }
}

Error unknown(std::string_view kind, const Target& target,
              std::span<const std::string_view> known) {
  const std::string owner = target.material.empty()
                                ? "the effect has no material"
                                : join("the effect uses no material ", quote(target.material));
  return {join(owner, " with the ", kind, " ", quote(target.name), suggestion(target.name, known))};
}

/// The entry of `target`, moved to the end so that it wins over the others.
template <class Given>
Given& latest(Array<Given>& all, const Target& target) {
  const auto found = std::ranges::find(all, target, &Given::target);
  if (found == all.end()) {
    all.emplace_back().target = target;
  } else {
    std::rotate(found, found + 1, all.end());
  }
  return all.back();
}

}  // namespace

Status Overrides::set_uniform(std::span<const Styling> layers, std::string_view name,
                              std::span<const float> numbers, UniformCallback callback) {
  const Target target = target_of(name);
  std::size_t room = 0;
  Status fits;
  for_each_use(layers, target, [&](const Use& use) {
    const Declaration* declared = use.material ? use.material->uniform(target.name) : nullptr;
    if (declared == nullptr || declared->numbers() == 0) return;
    room = std::max(room, declared->room());
    if (fits && !numbers.empty()) fits = declared->takes(numbers.size());
  });
  if (room == 0) {
    std::vector<std::string_view> known;
    for_each_use(layers, target, [&](const Use& use) {
      if (!use.material) return;
      for (const Declaration* other : use.material->uniforms()) known.emplace_back(other->name);
    });
    return unknown("uniform", target, known);
  }
  if (!fits) return Error{join("the value for ", quote(name), " ", fits.error().message)};
  if (!std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); })) {
    return Error{join("the value for ", quote(name), " must be finite")};
  }
  GivenUniform& given = latest(uniforms, target);
  given.numbers.assign(numbers.begin(), numbers.end());
  given.callback = std::move(callback);
  if (given.callback) given.numbers.resize(room);
  if (given.numbers.empty()) uniforms.pop_back();
  return {};
}

Status Overrides::set_attribute(std::span<const Styling> layers, std::string_view name,
                                AttributeCallback callback) {
  const Target target = target_of(name);
  std::vector<std::string_view> known;
  for_each_use(layers, target, [&](const Use& use) {
    for (const Slot& slot : use.attributes) known.emplace_back(slot.name);
  });
  if (std::ranges::count(known, target.name) == 0) return unknown("attribute", target, known);
  latest(attributes, target).callback = std::move(callback);
  if (!attributes.back().callback) attributes.pop_back();
  return {};
}

}  // namespace virga::looks
