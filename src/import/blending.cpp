#include "import/blending.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "import/words.hpp"
#include "virga/schema.hpp"

namespace virga::importer {
namespace {

using enum BlendFactor;

// Effects were made on an opaque screen, and must look the same on a transparent target.
BlendFactor on_opaque_target(BlendFactor factor) {
  if (factor == DstAlpha) return One;
  return factor == OneMinusDstAlpha ? Zero : factor;
}

Value factor_name(BlendFactor factor) {
  return std::string(schema::blend_factors()[static_cast<std::size_t>(factor)]);
}

}  // namespace

std::optional<BlendFactor> blend_factor(double gl_constant) {
  constexpr int kGlSrcColor = 768, kGlSrcAlphaSaturate = 776;
  if (gl_constant == 0) return Zero;
  if (gl_constant == 1) return One;
  if (gl_constant < kGlSrcColor || gl_constant > kGlSrcAlphaSaturate) return std::nullopt;
  return static_cast<BlendFactor>(static_cast<int>(SrcColor) + static_cast<int>(gl_constant) -
                                  kGlSrcColor);
}

std::optional<BlendFactor> blend_factor_named(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {"gl_", ""}, {"source", "src"}, {"destination", "dst"}, {"dest", "dst"}, {"colour", "color"}};
  std::string own = lower_case(name);
  for (const auto& [theirs, ours] : kSpellings) {
    if (const std::size_t at = own.find(theirs); at != own.npos)
      own.replace(at, theirs.size(), ours);
  }
  const auto names = schema::blend_factors();
  const auto found = std::ranges::find(names, own);
  if (found == names.end()) return std::nullopt;
  return static_cast<BlendFactor>(found - names.begin());
}

Value blend_value(BlendFactor source, BlendFactor destination) {
  source = on_opaque_target(source);
  destination = on_opaque_target(destination);
  if (source == SrcAlpha && destination == OneMinusSrcAlpha) return "alpha";
  if (source == SrcAlpha && destination == One) return "add";
  return Value::list({factor_name(source), factor_name(destination)});
}

Blending convert_blending(BlendFactor source, BlendFactor destination) {
  // The runtime makes this one pair ordinary alpha blending, whatever the texture. It uses every
  // other as written, so under `src_alpha` a premultiplied texture's alpha counts twice.
  if (source == One && destination == OneMinusSrcAlpha) return {"alpha", false};
  return {blend_value(source, destination)};
}

}  // namespace virga::importer
