// Virga's playing of a liquid scene, with default settings.
#pragma once

#include <optional>

#include "liquid_scene.hpp"
#include "virga/box2d_v2.hpp"

namespace virga::bench {

class VirgaPlay {
 public:
  VirgaPlay(const LiquidScene& scene, Tasks* tasks);

  void frame();
  [[nodiscard]] std::size_t count() const { return liquid_.count(); }
  [[nodiscard]] double bytes() const { return static_cast<double>(liquid_.statistics().bytes); }

 private:
  void add(const Lot& lot, bool red);

  liquid::Liquid liquid_;
  // Only for a scene with crates.
  std::unique_ptr<b2World> world_;
  std::optional<box2d_v2::Link> link_;
};

}  // namespace virga::bench
