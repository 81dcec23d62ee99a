// What a layer of clouds says, beyond its styling.
#pragma once

#include "looks/styling_reader.hpp"
#include "particles/ticks.hpp"

namespace virga::clouds {

struct Plan {
  particles::Ticks loop = 0;  ///< After which it repeats; 0 if it does not.
  bool classic = false;
  bool seeded = true;  ///< Whether the seed decides where its motion starts.
  /// The three rates of a `Travel`, each a second.
  looks::Formula pace;
};

/// `into.loop` is given.
looks::Styling read_plan(const looks::Context& context, const effect::Section& layer, Plan& into);

/// Which of the three kinds of picture a styling from `read_plan` asks for.
enum class Picture : std::uint8_t { Classic, Sky, Shadows };
Picture picture_of(const looks::Styling& styling);

}  // namespace virga::clouds
