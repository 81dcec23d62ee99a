// Hands each liquid to its style, and keeps what that needs from frame to frame.
#pragma once

#include <list>

#include "plain/classic_liquid.hpp"
#include "plain/lit_liquid.hpp"

namespace virga::plain {

class Liquids {
 public:
  void sweep() {
    std::erase_if(kept_, [](const Kept& kept) { return kept.liquid.expired(); });
  }
  /// For the styles `lit` and `classic`.
  Status add(Context& context, const Batch& batch);

 private:
  struct Kept {
    std::weak_ptr<const void> liquid;
    LitLiquid lit;
    ClassicLiquid classic;
  };

  std::list<Kept> kept_;
  std::shared_ptr<const effect::Texture> profiles_ =
      std::make_shared<const effect::Texture>(LitLiquid::profiles);
};

}  // namespace virga::plain
