// Takes the blobs through one step.
#pragma once

#include "liquid/blobs/barriers.hpp"
#include "liquid/blobs/collider.hpp"
#include "liquid/blobs/shore.hpp"

namespace virga::liquid {

/// It keeps nothing from one step to the next but memory.
class Stepper {
 public:
  /// The grid takes a blob for liquid, and would have it slump, and a cup of water burst. Told of
  /// the stress that stopped this in the last steps, it finds the pressure that a solid would meet.
  void brace(Swarm& swarm, const Herd& herd);
  void run(State& state, Herd& herd, std::span<Mote> moved);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Finds each awake bead's mote, and takes in what has changed its velocity.
  void take_in(State& state, Herd& herd, std::span<const Mote> moved);
  void enter(const Scene& scene);
  void index_beads(const Scene& scene, bool company);
  void advance(const Scene& scene);

  bool braced_ = false;  ///< In this step.
  Point gravity_{};
  Array<Actor> actors_;
  Array<std::uint32_t> awake_;
  std::array<Elasticity, kMaxSubstances> elasticities_{};
  Contacts contacts_;
  PointGrid skins_, cores_;
  Collider collider_;
  Shore shore_;
  Barriers barriers_;
};

}  // namespace virga::liquid
