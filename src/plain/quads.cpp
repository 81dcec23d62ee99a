#include "plain/quads.hpp"

#include "plain/lighting.hpp"
#include "world/state.hpp"

namespace virga::plain {
namespace {

/// The vertices of so many would only push each other out of the cache.
constexpr std::size_t kStreamedFrom = 1 << 15;

/// The alpha that a flipbook's cells mostly have where they are seen.
float density_of(const Batch& batch) {
  constexpr std::size_t kSamples = 97;
  if (batch.image->loan()) return 0.6f;
  const std::vector<std::uint8_t>& rgba = batch.texture().rgba;
  float sum = 1e-3f, squares = 0;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const float alpha = static_cast<float>(rgba[i * 2654435761u % (rgba.size() / 4) * 4 + 3]) / 255;
    sum += alpha;
    squares += alpha * alpha;
  }
  return squares / sum;
}

}  // namespace

const Sprites& Quads::cross_faded(const Batch& batch, const Sprites& sprites) {
  faded_ = sprites;
  faded_.count *= 2;
  for (std::size_t field = 0; field < columns_.size(); ++field) {
    const bool changes = field == Sprites::Rgba || field == Sprites::Frame;
    if (!changes && sprites.fields[field].words == nullptr) continue;
    columns_[field].resize(faded_.count);
    for (std::size_t i = 0; i < faded_.count; ++i) {
      columns_[field][i] = sprites.get<std::uint32_t>(static_cast<Sprites::Field>(field), i / 2);
    }
    faded_.fields[field].words = columns_[field].data();
  }
  const float density = batch.look.blend.destination == BlendFactor::One ? 0 : density_of(batch);
  for (std::size_t i = 0; i < sprites.count; ++i) {
    const float frame = std::floor(sprites.get(Sprites::Frame, i));
    const float share = sprites.get(Sprites::Frame, i) - frame;
    const auto rgba = sprites.get<std::uint32_t>(Sprites::Rgba, i);
    const auto put = [&](std::size_t at, float cell, float weight) {
      columns_[Sprites::Frame][at] = std::bit_cast<std::uint32_t>(cell);
      columns_[Sprites::Rgba][at] =
          blend_bytes(rgba & 0xffffff, rgba, static_cast<std::uint32_t>(256 * weight));
    };
    // The first makes up for what the second hides of it.
    put(2 * i, frame, (1 - share) / (1 - share * density * unpack(rgba).a));
    put(2 * i + 1, frame + 1 < static_cast<float>(batch.look.blended_frames) ? frame + 1 : 0,
        share);
  }
  return faded_;
}

void Quads::add(Context& context, const Batch& batch) {
  const Look& look = batch.look;
  Output& output = context.output;
  const std::size_t first = output.used();
  std::optional<Coat> coat;
  QuadStyle style;
  bool padded = true;
  const auto write = [&](const Sprites& given) {
    if (given.count == 0) return;
    if (!coat) {
      coat = context.coat(batch, batch.styling->texture);
      style = {.lens = context.lens_for(batch),
               .look = look,
               .paint = coat->paint,
               .cell = coat->cell,
               .pitch = coat->pitch,
               .widens = look.smooth && look.blend.premultiplied && !batch.fills_view,
               .light = light_of(batch),
               .padded = padded && look.blended_frames == 0,
               .streams = std::max<std::size_t>(batch.candidates, given.count) >= kStreamedFrom};
    }
    const Sprites& sprites = look.blended_frames > 0 ? cross_faded(batch, given) : given;
    for (std::size_t done = 0, least = 4 * sprites.count; done < sprites.count;) {
      const std::span<Vertex> room = output.room(least, first + std::size_t{4} * batch.candidates);
      if (room.empty()) return;
      const Progress progress = write_corners(style, sprites, done, room);
      done += progress.sprites;
      output.fill(progress.vertices);
      least = std::max(4 * (sprites.count - done), room.size() - progress.vertices + 1);
    }
  };
  world::State& state = context.world->state();
  padded = batch.program != nullptr &&
           state.evaluator.stream(*batch.program, *state.stores[batch.index].table, memo_,
                                  std::cref(write));
  if (!padded) write(context.world->evaluate(batch));
  if (style.streams) end_streaming();
  if (coat && !output.overflowed()) output.add_quads(coat->draw, first);
}

}  // namespace virga::plain
