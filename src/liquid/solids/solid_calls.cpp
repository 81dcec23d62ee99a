// The calls of `Liquid` that concern solids and masks: checks, and the host's units.
#include "base/text.hpp"
#include "liquid/solids/burial.hpp"

namespace virga::liquid {
namespace {

Error stale_solid() {
  return {.message = "the 'solid' is null, or has been removed", .stale = true};
}

/// Where the host's origin lies in the frame of a solid's body.
Point origin_for(const State& state, const SolidDef& def) {
  return def.body == BodyId{} ? state.scale.origin : Point{};
}

Status check(State& state, const SolidDef& def) {
  if (def.body != BodyId{} && !state.solids.holds(def.body)) {
    return Error{.message = "a solid's 'body' has been removed", .stale = true};
  }
  return {};
}

SolidId place(State& state, Solid solid) {
  const SolidId id = state.solids.add_solid(std::move(solid));
  const Solid& placed = state.solids.solid(id.index);
  bury_under(state, placed, placed.bounds);
  return id;
}

Result<Solid*> find_mask(State& state, SolidId id) {
  Solid* solid = state.solids.find(id);
  if (solid == nullptr) {
    return Error{.message = "the 'mask' is null, or has been removed", .stale = true};
  }
  if (!solid->mask) return Error{"the 'mask' is a solid that was made from a shape"};
  return solid;
}

Status paint(State& state, SolidId mask, const Shape& shape, bool solid) {
  const auto found = find_mask(state, mask);
  if (!found) return found.error();
  Solid& it = **found;
  const auto region = Region::of(shape, state.scale, origin_for(state, it.def));
  if (!region) return region.error();
  const auto changed = it.mask->paint(*region, solid, *it.contours);
  if (!changed) return changed.error();
  for (const Bounds& where : *changed) (solid ? bury_under : wake_about)(state, it, where);
  return {};
}

}  // namespace

Result<SolidId> Liquid::add_solid(const Shape& shape, const SolidDef& def) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check(*state_, def); !status) return status.error();
  const auto region = Region::of(shape, state_->scale, origin_for(*state_, def));
  if (!region) return region.error();
  return place(*state_, Solid::of(region->edges(), region->thick(), def));
}

Result<SolidId> Liquid::add_mask(const MaskDef& mask, std::span<const std::uint8_t> pixels,
                                 const SolidDef& def) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check(*state_, def); !status) return status.error();
  Mask made{state_->scale.offset(mask.origin) + origin_for(*state_, def),
            mask.pixel / state_->scale.cell, mask.columns, mask.rows};
  if (const Status status = made.check(); !status) return status.error();
  if (!pixels.empty() && pixels.size() != made.size()) {
    return Error{virga::join("a mask's 'pixels' must be empty or number ", made.size(),
                             ", but number ", pixels.size())};
  }
  made.pixels.assign(pixels.begin(), pixels.end());
  made.pixels.resize(made.size());
  if (const Status status = made.measure(); !status) return status.error();
  return place(*state_, Solid::of(std::move(made), def));
}

Status Liquid::remove_solid(SolidId solid) {
  const MemoryScope memory(state_->def.allocator);
  const Solid* it = state_->solids.find(solid);
  if (it == nullptr) return stale_solid();
  wake_about(*state_, *it, it->bounds);
  state_->solids.remove_solid(solid);
  return {};
}

Status Liquid::set_passes(SolidId solid, Substances passes) {
  const MemoryScope memory(state_->def.allocator);
  Solid* it = state_->solids.find(solid);
  if (it == nullptr) return stale_solid();
  if (std::exchange(it->def.passes, passes) != passes) bury_under(*state_, *it, it->bounds);
  return {};
}

Result<SolidDef> Liquid::solid(SolidId solid) const {
  const Solid* it = state_->solids.find(solid);
  if (it == nullptr) return stale_solid();
  return it->def;
}

Status Liquid::carve(SolidId mask, const Shape& shape) {
  const MemoryScope memory(state_->def.allocator);
  return paint(*state_, mask, shape, false);
}

Status Liquid::build(SolidId mask, const Shape& shape) {
  const MemoryScope memory(state_->def.allocator);
  return paint(*state_, mask, shape, true);
}

Status Liquid::write_mask(SolidId mask, int column, int row, int columns,
                          std::span<const std::uint8_t> pixels) {
  const MemoryScope memory(state_->def.allocator);
  const auto found = find_mask(*state_, mask);
  if (!found) return found.error();
  Solid& it = **found;
  if (columns < 1 || pixels.size() % columns != 0) {
    return Error{virga::join("'columns' must be above 0, and divide the ", pixels.size(),
                             " 'pixels' into whole rows, but is ", columns)};
  }
  const auto rows = static_cast<std::int64_t>(pixels.size() / columns);
  if (column < 0 || row < 0 || columns > it.mask->columns - column || rows > it.mask->rows - row) {
    return Error{virga::join("a block of ", columns, " by ", rows, " pixels at 'column' ", column,
                             " and 'row' ", row, " does not fit in the mask, of ", it.mask->columns,
                             " by ", it.mask->rows)};
  }
  const auto changed = it.mask->write(column, row, columns, pixels, *it.contours);
  if (!changed) return changed.error();
  for (const Bounds& where : *changed) bury_under(*state_, it, where);
  return {};
}

Result<std::span<const std::uint8_t>> Liquid::mask_pixels(SolidId mask) const {
  const auto found = find_mask(*state_, mask);
  if (!found) return found.error();
  return std::span<const std::uint8_t>((*found)->mask->pixels);
}

Status Liquid::outline(SolidId solid, std::vector<Vec2>& ends) const {
  const Solid* it = state_->solids.find(solid);
  if (it == nullptr) return stale_solid();
  it->each(it->bounds.grown(1), [&](const Segment& edge) {
    for (const Point end : {edge.a, edge.b}) {
      ends.push_back(narrow((end - origin_for(*state_, it->def)) * state_->scale.cell));
    }
  });
  return {};
}

}  // namespace virga::liquid
