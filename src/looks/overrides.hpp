// The uniforms and attributes that the host has given to one instance.
#pragma once

#include <span>
#include <string>

#include "base/memory.hpp"
#include "looks/styling.hpp"

namespace virga::looks {

struct Overrides {
  struct Target {
    std::string material;  ///< Empty for all.
    std::string name;

    bool operator==(const Target&) const = default;
    [[nodiscard]] bool is_in(const Use& use) const {
      return material.empty() || (use.material && use.material->name == material);
    }
  };
  struct GivenUniform {
    Target target;
    Array<float> numbers;
    UniformCallback callback;
  };
  struct GivenAttribute {
    Target target;
    AttributeCallback callback;
  };

  // `name` is as `World::set_uniform` takes it, and must be known to one of `layers`.
  Status set_uniform(std::span<const Styling> layers, std::string_view name,
                     std::span<const float> numbers, UniformCallback callback);
  Status set_attribute(std::span<const Styling> layers, std::string_view name,
                       AttributeCallback callback);

  // In the order given.
  Array<GivenUniform> uniforms;
  Array<GivenAttribute> attributes;
};

}  // namespace virga::looks
