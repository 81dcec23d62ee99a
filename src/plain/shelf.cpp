#include "plain/shelf.hpp"

#include <bit>

#include "plain/paint.hpp"
#include "virga/bleed.hpp"

namespace virga::plain {
namespace {

int levels_of(int width, int height, const Form& form) {
  const auto bits = [](int side) {
    return int{32} - std::countl_zero(static_cast<unsigned>(side));
  };
  if (!form.smooth || !form.mipmapped) return 1;
  if (form.columns * form.rows == 1) return bits(std::max(width, height));
  // Smaller levels would blend a cell with its neighbours.
  return std::max(1, bits(std::min(width / form.columns, height / form.rows)) - 3);
}

}  // namespace

const Texture& Shelf::get(const std::shared_ptr<const effect::Texture>& source, const Form& form) {
  for (auto [at, end] = entries_.equal_range(source.get()); at != end; ++at) {
    if (at->second.form == form) return at->second.texture;
  }
  Entry& entry = entries_.emplace(source.get(), Entry{source, form})->second;
  if (const auto& loan = source->loan()) {
    return entry.texture = {.id = new_id(),
                            .width = loan->texture.width,
                            .height = loan->texture.height,
                            .handle = loan->texture.handle,
                            .smooth = form.smooth,
                            .repeats = form.repeats};
  }
  Image& image = entry.image = source->image();
  if (form.premultiplied) weigh(image.rgba, form.linear);
  if (form.bled) bleed(image);
  return entry.texture = {.id = new_id(),
                          .width = image.width,
                          .height = image.height,
                          .rgba = image.rgba.data(),
                          .smooth = form.smooth,
                          .repeats = form.repeats,
                          .levels = levels_of(image.width, image.height, form)};
}

const Texture& Shelf::white() {
  static constexpr std::uint8_t kWhite[] = {255, 255, 255, 255};
  if (white_.id == 0) white_ = {.id = new_id(), .width = 1, .height = 1, .rgba = kWhite};
  return white_;
}

void Shelf::sweep() {
  std::erase_if(entries_, [this](const auto& item) {
    const bool gone = item.second.source.expired();
    if (gone) retire(item.second.texture.id);
    return gone;
  });
}

std::span<const std::uint64_t> Shelf::hand_over() {
  handed_ = retired_;
  retired_.clear();
  return handed_;
}

}  // namespace virga::plain
