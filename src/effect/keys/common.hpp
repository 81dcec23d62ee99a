// What the declarations of keys share.
#pragma once

#include <algorithm>
#include <array>

#include "effect/limits.hpp"
#include "virga/schema.hpp"

namespace virga::schema::keys {

using enum Stage;
using enum Type;
using Name = std::string_view;

template <std::size_t... Sizes>
constexpr std::array<Key, (Sizes + ...)> joined(const Key (&... parts)[Sizes]) {
  std::array<Key, (Sizes + ...)> all{};
  auto next = all.begin();
  ((next = std::copy_n(parts, Sizes, next)), ...);
  return all;
}

// clang-format off

inline constexpr Name kSpaces[] = {"world", "local"};
inline constexpr Name kFilters[] = {"linear", "nearest"};
inline constexpr Key kTextureKeys[] = {
  {.name = "image", .type = Text, .required = true, .help = "A path or a built-in name."},
  {.name = "region", .type = Region, .unit = "pixels", .min = 0,
   .help = "The part of an atlas to use. Absent: all."},
  {.name = "filter", .type = Choice, .fallback = R"("linear")", .choices = kFilters,
   .help = "`nearest` keeps pixel art sharp."},
};
inline constexpr schema::Table kTexture[] = {{"texture", kTextureKeys, "A texture with options."}};

inline constexpr Key kModel{.name = "model", .type = Text, .required = true,
    .help = "An OBJ file, from the effect file; or `cube`, `sphere`, `cylinder`, `cone`, `ring`, `coin`, `gem`, `rock`, `shard` or `leaf`."};

inline constexpr Key kMaterial{.name = "material", .type = Text,
    .help = "Names a `[material.NAME]`, whose shaders take the place of the built-in look."};

// clang-format on

}  // namespace virga::schema::keys
