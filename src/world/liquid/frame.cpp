#include "world/liquid/frame.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/vectors.hpp"
#include "surface/keys.hpp"

namespace virga {

float LiquidBatch::size_of(std::size_t particle) const {
  if (sizes.count == 0) return 1;
  float given = 0;
  const std::size_t stride = sizes.stride != 0 ? sizes.stride : sizeof given;
  std::memcpy(&given, static_cast<const char*>(sizes.data) + particle % sizes.count * stride,
              sizeof given);
  return given > 0 && std::isfinite(given) ? given : 0;
}

}  // namespace virga

namespace virga::world {
namespace {

std::uint32_t word(float x) { return std::bit_cast<std::uint32_t>(x); }

/// `weights` are in 256ths.
std::uint32_t tinted(std::uint32_t rgba, const std::array<std::uint32_t, 4>& weights) {
  std::uint32_t result = 0;
  for (std::uint32_t i = 0; i < 4; ++i) {
    result |= ((rgba >> 8 * i & 255) * weights[i] + 128) >> 8 << 8 * i;
  }
  return result;
}

}  // namespace

const LiquidBatch& batch_of(Pool& pool, const HostSpace& space, const Batch* listed) {
  LiquidBatch& batch = pool.batch();
  if (listed != nullptr) {
    batch.size = listed->setting("u_size")[0];
    for (const ShaderValues& values : {listed->material, listed->splats}) {
      for (const auto& [name, buffer] : values.attributes) {
        if (name == surface::kSizeAttribute) batch.sizes = buffer;
      }
    }
  }
  batch.to_effect = space.from_host_factors();
  batch.spacing = pool.liquid.def().spacing * batch.to_effect.x;
  batch.z = space.first_origin().z;
  if (const Guest* anchor = pool.anchor()) {
    batch.z = anchor->cues().z;
    batch.tint = anchor->tint();
  }
  return batch;
}

void read_liquid(const Guest& guest, const HostSpace& space, std::uint32_t layer,
                 std::vector<Particle>& into) {
  const liquid::Liquid& liquid = guest.pool().liquid;
  const LiquidBatch& batch = batch_of(guest.pool(), space);
  const float z = batch.z / batch.to_effect.x;
  const float spacing = liquid.def().spacing;
  // A particle's age is that at the end of the last tick, which may be yet to come.
  const auto early = static_cast<float>((1 - liquid.shown_fraction()) * liquid.def().tick);
  const std::span<const liquid::ParticleId> ids = liquid.ids();
  const Color tint = batch.tint;
  into.reserve(into.size() + ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const liquid::Particle p = *liquid.particle(ids[i]);
    const auto [r, g, b, a] = p.color;
    // Adding 0 turns -0 into 0.
    into.push_back({.layer = layer,
                    .id = static_cast<std::uint64_t>(p.id),
                    .position = Vec3{batch.positions[i].x, batch.positions[i].y, z} + Vec3{},
                    .velocity = Vec3{p.velocity.x, p.velocity.y, 0} + Vec3{},
                    .age = std::max(0.0f, p.age - early),
                    .size = {spacing, spacing},
                    .color = {r * tint.r, g * tint.g, b * tint.b, a * tint.a}});
  }
}

Box bounds_of(const LiquidBatch& liquid) {
  const float radius = liquid.spacing * LiquidBatch::kDiscSize / 2;
  const Vec3 reach{radius, radius, 0};
  Box box;
  for (const Vec2 p : liquid.positions) {
    const Vec3 center{p.x * liquid.to_effect.x, p.y * liquid.to_effect.y, liquid.z};
    box.include({center - reach, center + reach});
  }
  return box;
}

const Sprites& LiquidSprites::evaluate(const LiquidBatch& liquid) {
  const std::size_t count = liquid.positions.size();
  x_.resize(count);
  y_.resize(count);
  const Vec2 factors = liquid.to_effect;
  for (std::size_t i = 0; i < count; ++i) {
    x_[i] = word(liquid.positions[i].x * factors.x);
    y_[i] = word(liquid.positions[i].y * factors.y);
  }
  sprites_ = {.count = count};
  auto& fields = sprites_.fields;
  fields[Sprites::X].words = x_.data();
  fields[Sprites::Y].words = y_.data();
  fields[Sprites::Z].constant = word(liquid.z);
  fields[Sprites::Width].constant = fields[Sprites::Height].constant =
      word(liquid.spacing * liquid.size);
  if (liquid.sizes.count > 0) {
    sizes_.resize(count);
    for (std::size_t i = 0; i < count; ++i)
      sizes_[i] = word(liquid.spacing * liquid.size * liquid.size_of(i));
    fields[Sprites::Width].words = fields[Sprites::Height].words = sizes_.data();
  }
  fields[Sprites::Rgba].words = liquid.colors.data();
  fields[Sprites::Intensity].constant = fields[Sprites::AxisZ].constant =
      fields[Sprites::UpY].constant = word(1);
  if (const Color tint = liquid.tint; tint != Color{}) {
    const auto weight = [](float x) { return static_cast<std::uint32_t>(std::lround(x * 256)); };
    const std::array weights{weight(tint.r), weight(tint.g), weight(tint.b), weight(tint.a)};
    tinted_.resize(count);
    for (std::size_t i = 0; i < count; ++i) tinted_[i] = tinted(liquid.colors[i], weights);
    fields[Sprites::Rgba].words = tinted_.data();
  }
  return sprites_;
}

}  // namespace virga::world
