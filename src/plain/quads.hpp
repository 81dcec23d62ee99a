// Particles, sprites and a liquid's discs.
#pragma once

#include "base/memory.hpp"
#include "particles/memo.hpp"
#include "plain/context.hpp"

namespace virga::plain {

class Quads {
 public:
  void next_frame() { memo_.next_frame(); }
  void add(Context& context, const Batch& batch);

 private:
  /// Each sprite twice: with its flipbook's frame, and with the next.
  const Sprites& cross_faded(const Batch& batch, const Sprites& sprites);

  std::array<Array<std::uint32_t>, Sprites::Age> columns_;
  Sprites faded_;
  particles::Memo memo_;
};

}  // namespace virga::plain
