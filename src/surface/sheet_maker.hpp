// Makes a sheet from a phase's surface and its particles.
#pragma once

#include "surface/sheet.hpp"
#include "surface/thickness.hpp"

namespace virga::surface {

class SheetMaker {
 public:
  /// `skin` has just shaped `phase`. Only what is in `shown` is written. `sheet` has its look.
  void make(const liquid::Liquid& liquid, liquid::skin::Skin& skin, std::size_t phase,
            const Thickness& thickness, const liquid::skin::Tiles& shown, Sheet& sheet);

 private:
  /// What particles carry, summed by weight.
  enum Channel : std::uint8_t {
    kRed,
    kGreen,
    kBlue,
    kAlpha,
    kVx,
    kVy,
    kMottle,
    kWeight,
    kChannels
  };
  struct alignas(16) Load {
    std::array<float, kChannels> sums;
  };

  void gather();
  void mingle(const Load* from, Load* to, int axis) const;
  void swell();
  void write_shape(int left, int y, int count);
  void write_body(int left, int y, int count);
  void write_flow(int left, int y, int count);
  void write_specks();
  void put_speck(Vec2 place, float radius, std::uint32_t own);

  // These hold during `make`.
  const liquid::Liquid* liquid_ = nullptr;
  liquid::skin::Skin* skin_ = nullptr;
  const Thickness* thickness_ = nullptr;
  std::span<const liquid::skin::Drop> drops_;
  Sheet* sheet_ = nullptr;
  int width_ = 0;

  liquid::skin::Plane<Load> loads_, mingled_;
  liquid::skin::Plane<float> body_, aura_, vx_, vy_, weights_, mottle_, foam_, nearness_;
  std::vector<float> row_;
  std::vector<std::pair<int, float>> continued_;
};

}  // namespace virga::surface
