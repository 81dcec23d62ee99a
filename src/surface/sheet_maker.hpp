// Makes a sheet from a phase's surface and its particles.
#pragma once

#include "base/memory.hpp"
#include "liquid/flow/team.hpp"
#include "surface/cargo.hpp"
#include "surface/sheet.hpp"
#include "surface/thickness.hpp"

namespace virga::surface {

class SheetMaker {
 public:
  /// Of the phase that `skin` has selected, which this shapes. Only what is in `shown` is written.
  /// `sheet` has its look.
  void make(const liquid::Liquid& liquid, liquid::skin::Skin& skin, const Thickness& thickness,
            const liquid::skin::Tiles& shown, liquid::Team& team, Sheet& sheet);

 private:
  [[nodiscard]] const float* density() const;
  void swell();
  void write(const liquid::skin::Tiles& strip, float* scratch);
  void write_shape(int left, int y, int count);
  void write_body(int left, int y, int count);
  void write_flow(int left, int y, int count, float* thickness);
  void write_specks();
  void put_speck(Vec2 place, float radius, std::uint32_t own);

  // These hold during `make`.
  const liquid::Liquid* liquid_ = nullptr;
  liquid::skin::Skin* skin_ = nullptr;
  const Thickness* thickness_ = nullptr;
  Sheet* sheet_ = nullptr;
  int width_ = 0;

  Cargo cargo_;
  liquid::skin::Plane<float> body_, aura_, foam_;
  Array<float> depths_;    ///< A row for each worker.
  Array<float> nearness_;  ///< Of the speck in each texel that has one.
  Array<std::pair<int, float>> continued_;
};

}  // namespace virga::surface
