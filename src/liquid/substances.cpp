// The built-in substances.
#include <array>

#include "virga/liquid/substance.hpp"

namespace virga::liquid {
namespace {

constexpr Color rgb(std::uint32_t digits) {
  const auto channel = [digits](int at) { return static_cast<float>(digits >> at & 255) / 255; };
  return {channel(16), channel(8), channel(0), 1};
}

}  // namespace

std::span<const Substance> builtin_substances() {
  static const auto all = std::to_array<Substance>({
      {.name = "water"},
      {.name = "oil", .color = rgb(0xd9b92e), .density = 0.8f, .viscosity = 0.002f},
      {.name = "honey", .color = rgb(0xeb9614), .density = 1.4f, .viscosity = 0.5f},
      {.name = "slime", .color = rgb(0x6fd13a), .viscosity = 0.03f, .tension = 0.6f},
      {.name = "mercury", .color = rgb(0xb4bcc8), .density = 5, .tension = 1},
      {.name = "lava", .color = rgb(0xff5214), .density = 2.5f, .viscosity = 0.15f},
      {.name = "paint", .color = rgb(0xe6338c), .mixing = 0.5f},
      {.name = "sand", .color = rgb(0xdfbd7c), .density = 1.6f, .friction = 0.65f},
      {.name = "jelly", .color = rgb(0xf0435f), .form = Form::Elastic, .friction = 0.6f},
      {.name = "spring",
       .color = rgb(0x9b6bf2),
       .form = Form::Elastic,
       .friction = 0.3f,
       .stiffness = 0.42f,
       .damping = 0.1f},
      {.name = "ice",
       .color = rgb(0xbfe9fa),
       .form = Form::Rigid,
       .density = 0.9f,
       .friction = 0.05f},
      {.name = "stone",
       .color = rgb(0x6e6a70),
       .form = Form::Rigid,
       .density = 2.5f,
       .friction = 0.6f},
      {.name = "wall", .color = rgb(0x4a5261), .form = Form::Fixed},
  });
  return all;
}

}  // namespace virga::liquid
