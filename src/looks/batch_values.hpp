// What one batch gives to its shaders in one frame.
#pragma once

#include <span>
#include <vector>

#include "looks/overrides.hpp"

namespace virga::looks {

/// An instance as it stands in this frame.
struct Moment {
  std::span<const double> inputs;  ///< Of formulas.
  Transform place;
  std::uint64_t chance = 0;  ///< Differs between seeds and between times.
  Overrides* overrides = nullptr;
};

/// Names must outlive it. Reusing one reuses its memory.
class UniformList {
 public:
  void clear();
  /// Room for a uniform's numbers, valid until the next call.
  std::span<float> add(std::string_view name, std::size_t count);
  /// Numbers that are not finite become 0.
  void add(const NamedFormula& values, std::span<const double> inputs);
  /// Valid until the next change.
  std::span<const Uniform> list();

  bool operator==(const UniformList& other) const {
    return names_ == other.names_ && numbers_ == other.numbers_;
  }

 private:
  Array<std::pair<std::string_view, std::size_t>> names_;
  Array<float> numbers_;
  Array<Uniform> list_;
  std::vector<double> scratch_;
};

class BatchValues {
 public:
  void clear();
  /// Calls the host's callbacks.
  void evaluate(const Styling& styling, const Moment& moment);
  /// Points the batch at these values.
  void lend(Batch& batch);
  /// Whether two instances can share a draw.
  bool operator==(const BatchValues&) const = default;

  UniformList settings;

 private:
  struct OfUse {
    UniformList uniforms, defaults;
    Array<Attribute> given, attributes;

    void evaluate(const Use& use, const Moment& moment);
    ShaderValues lend();
    bool operator==(const OfUse& other) const {
      return uniforms == other.uniforms && defaults == other.defaults && given == other.given;
    }
  };

  OfUse use_, splats_;
};

}  // namespace virga::looks
