// The fountain as a programmer would write it without a library: a structure of arrays, Euler
// steps, removal by swapping, and four vertices a particle.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "fountain.hpp"
#include "timing.hpp"

namespace virga::bench {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

struct Vertex {
  float x, y, z;
  std::uint32_t rgba;
  float u, v;
};
static_assert(sizeof(Vertex) == 24);

class PlainFountain final : public Fountain {
 public:
  PlainFountain(std::size_t particles, Kind kind)
      : kind_(kind), rate_(static_cast<float>(particles) / 2) {
    const std::size_t capacity = particles + particles / 10 + 64;
    each_array([&](auto& array) { array.resize(capacity); });
    vertices_.resize(4 * capacity);
    for (int i = 0; i < kWarmFrames; ++i) update();
  }

  void frame() override {
    update();
    write_quads(vertices_.data());
  }

  [[nodiscard]] std::size_t live() const override { return live_; }

 private:
  template <class Visit>
  void each_array(Visit visit) {
    const auto visit_all = [&](auto&... arrays) { (visit(arrays), ...); };
    visit_all(x_, y_, z_, vx_, vy_, vz_, life_, alpha_, size_, angle_, spin_, rgb_);
  }

  /// Xorshift.
  float random(float low, float high) {
    seed_ ^= seed_ << 13;
    seed_ ^= seed_ >> 17;
    seed_ ^= seed_ << 5;
    return low + (high - low) * static_cast<float>(seed_ >> 8) * 0x1p-24f;
  }

  void update() {
    for (std::size_t i = 0; i < live_; ++i) life_[i] -= kStep;
    for (std::size_t i = 0; i < live_;) {
      if (life_[i] > 0) {
        ++i;
      } else {
        --live_;
        each_array([&](auto& array) { array[i] = array[live_]; });
      }
    }
    if (kind_ == Kind::Rough) roughen();
    // Short loops, each of which the compiler vectorises.
    for (std::size_t i = 0; i < live_; ++i) {
      vy_[i] -= 9.8f * kStep;
      y_[i] += vy_[i] * kStep;
    }
    for (std::size_t i = 0; i < live_; ++i) {
      x_[i] += vx_[i] * kStep;
      z_[i] += vz_[i] * kStep;
    }
    for (std::size_t i = 0; i < live_; ++i) alpha_[i] = std::max(0.0f, alpha_[i] - 0.4f * kStep);
    for (std::size_t i = 0; i < live_; ++i) {
      size_[i] += 0.05f * kStep;
      angle_[i] += spin_[i] * kStep;
    }
    for (owed_ += rate_ * kStep; owed_ >= 1 && live_ < x_.size(); owed_ -= 1) emit(live_++);
  }

  /// As Ogre's two affectors do it.
  void roughen() {
    constexpr float kKick = kRandomness * kStep;
    for (std::size_t i = 0; i < live_; ++i) {
      vx_[i] += random(-kKick, kKick);
      vy_[i] += random(-kKick, kKick);
      vz_[i] += random(-kKick, kKick);
      if (y_[i] >= kFloor) continue;
      y_[i] = kFloor + (kFloor - y_[i]) * kBounce;
      vx_[i] *= kBounce;
      vy_[i] *= -kBounce;
      vz_[i] *= kBounce;
    }
  }

  /// In a cone of 20 degrees.
  void emit(std::size_t i) {
    const float up = random(std::cos(kPi / 9), 1);
    const float turn = random(0, 2 * kPi);
    const float speed = random(4, 6);
    const float out = speed * std::sqrt(1 - up * up);
    x_[i] = y_[i] = z_[i] = angle_[i] = 0;
    vx_[i] = out * std::cos(turn);
    vy_[i] = speed * up;
    vz_[i] = out * std::sin(turn);
    life_[i] = random(1.5f, 2.5f);
    alpha_[i] = 1;
    size_[i] = 0.1f;
    spin_[i] = random(-kPi / 2, kPi / 2);
    const auto green = static_cast<std::uint32_t>(random(128, 230));
    const auto blue = static_cast<std::uint32_t>(random(26, 102));
    rgb_[i] = 255 | green << 8 | blue << 16;
  }

  void write_quads(Vertex* __restrict out) const {
    for (std::size_t i = 0; i < live_; ++i, out += 4) {
      const float c = 0.5f * size_[i] * std::cos(angle_[i]);
      const float s = 0.5f * size_[i] * std::sin(angle_[i]);
      float a[3], b[3];  // The two half diagonals.
      for (int k = 0; k < 3; ++k) {
        a[k] = right_[k] * (c - s) + up_[k] * (c + s);
        b[k] = right_[k] * (c + s) - up_[k] * (c - s);
      }
      const std::uint32_t rgba = rgb_[i] | static_cast<std::uint32_t>(alpha_[i] * 255) << 24;
      out[0] = {x_[i] - b[0], y_[i] - b[1], z_[i] - b[2], rgba, 0, 0};
      out[1] = {x_[i] + a[0], y_[i] + a[1], z_[i] + a[2], rgba, 1, 0};
      out[2] = {x_[i] - a[0], y_[i] - a[1], z_[i] - a[2], rgba, 0, 1};
      out[3] = {x_[i] + b[0], y_[i] + b[1], z_[i] + b[2], rgba, 1, 1};
    }
  }

  std::vector<float> x_, y_, z_, vx_, vy_, vz_, life_, alpha_, size_, angle_, spin_;
  std::vector<std::uint32_t> rgb_;  ///< Only alpha changes, so the rest is packed at birth.
  std::vector<Vertex> vertices_;
  /// The camera's axes. As members they are unknown to the compiler, as a game's would be.
  std::array<float, 3> right_{1, 0, 0}, up_{0, 1, 0};
  std::size_t live_ = 0;
  Kind kind_;
  float rate_;
  float owed_ = 0;
  std::uint32_t seed_ = 1;
};

}  // namespace

std::unique_ptr<Fountain> make_plain_fountain(std::size_t particles, Kind kind) {
  return std::make_unique<PlainFountain>(particles, kind);
}

}  // namespace virga::bench
