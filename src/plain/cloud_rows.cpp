// Compiled once for each instruction set. It stands in for the rasteriser.
#include "plain/cloud_rows.hpp"

#include <algorithm>
#include <cstring>
#include <numbers>

#include "base/targets.hpp"
#include "clouds/plan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plain/cloud_rows.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::plain::HWY_NAMESPACE {
namespace {

constexpr int kBlock = clouds::kScoutBlock;
constexpr std::size_t kGroup = std::size_t{kBlock} * kBlock;

#include "base/lanes.inl"

#include "expr/functions.inl"

#include "plain/glsl.inl"

namespace glsl {

using sampler2D = Noise;  // NOLINT(readability-identifier-naming): GLSL's name.

Uint texel(const Image& image, Float x, Float y) {
  // The clamp keeps even a NaN within the image.
  const Int at =
      clamp(Int(y), 0, image.height - 1) * image.width + clamp(Int(x), 0, image.width - 1);
  return hn::GatherIndex(kWords, reinterpret_cast<const std::uint32_t*>(image.rgba.data()), at.v);
}

/// Without its alpha, which no shader reads.
vec3 unpacked(Uint rgba) { return vec3(uvec3(rgba, rgba >> 8, rgba >> 16) & 255u); }

/// It repeats.
vec3 texture(const Noise& noise, const vec2& uv) {
  const Image& image = *noise.image;
  const vec2 size(image.width, image.height), shifted = uv - (noise.smooth ? 0.5 : 0.0) / size;
  const vec2 at = (shifted - floor(shifted)) * size, low = floor(at);
  if (!noise.smooth) return unpacked(texel(image, low.x, low.y)) * (1.0 / 255);
  const vec2 high = (low + 1.0) * step(low + 1.5, size), share = at - low;
  const vec3 upper =
      mix(unpacked(texel(image, low.x, low.y)), unpacked(texel(image, high.x, low.y)), share.x);
  const vec3 lower =
      mix(unpacked(texel(image, low.x, high.y)), unpacked(texel(image, high.x, high.y)), share.x);
  return mix(upper, lower, share.y) * (1.0 / 255);
}

#include "plain/cloud_programs.inl"

using Numbers = std::span<const float>;

/// Takes its numbers off the front. An absent uniform stays 0.
void take(Numbers& from, Float& to) {
  if (from.empty()) return;
  to = double{from.front()};
  from = from.subspan(1);
}
template <int N>
void take(Numbers& from, Vector<Float, N>& to) {
  take(from, to.x);
  take(from, to.y);
  if constexpr (N > 2) take(from, to.z);
  if constexpr (N > 3) take(from, to.w);
}
template <class T, std::size_t N>
void take(Numbers& from, T (&to)[N]) {
  for (T& item : to) take(from, item);
}
template <class T>
HWY_NOINLINE void give(Numbers from, T& to) {
  take(from, to);
}

#define VIRGA_GIVE(name) give(job.batch->setting(#name), program.name)

void set_up(const CloudJob& job, Stage& program) {
  const Batch& batch = *job.batch;
  give(batch.setting("u_sky"), program.u_sky.items);
  program.kSkyColors = static_cast<int>(batch.setting("u_sky").size() / 4);
  program.kLoops = !batch.setting("virga_loops").empty();
  program.kOpaque = !batch.setting("virga_opaque").empty();
  program.kNights = !batch.setting("u_night").empty();
}

void set_up(const CloudJob& job, Classic& program) {
  set_up(job, static_cast<Stage&>(program));
  program.u_noise0 = job.noises[0];
  program.u_noise1 = job.noises[1];
  program.u_noise2 = job.noises[2];
  VIRGA_GIVE(u_phases), VIRGA_GIVE(u_next_phases), VIRGA_GIVE(u_dissolve);
  VIRGA_GIVE(u_amount), VIRGA_GIVE(u_color);
}

template <class Lit>
void set_up(const CloudJob& job, Lit& program) {
  set_up(job, static_cast<Stage&>(program));
  std::size_t first = 0;
  for (mat3x4* waves :
       {&program.kWaves0, &program.kWaves1, &program.kWaves2, &program.kWaves3, &program.kWaves4,
        &program.kWaves5, &program.kWaves6, &program.kWaves7, &program.kWaves8, &program.kWaves9}) {
    const std::span<const clouds::Wave> four = clouds::lit_waves().subspan(first, 4);
    for (std::size_t i = 0; i < 3; ++i) {
      waves->columns[i] =
          vec4(four[0].by_place[i], four[1].by_place[i], four[2].by_place[i], four[3].by_place[i]);
    }
    first += 4;
  }
  give(job.viewpoint.phases, program.virga_phases);
  give(job.viewpoint.rays, program.virga_rays.columns);
  VIRGA_GIVE(u_amount), VIRGA_GIVE(u_color);
  VIRGA_GIVE(u_to_light), VIRGA_GIVE(u_light), VIRGA_GIVE(u_ambient);
  if constexpr (std::is_same_v<Lit, Sky>) {
    program.virga_height = double{job.viewpoint.height};
    program.virga_follows = job.viewpoint.follows;
    VIRGA_GIVE(u_horizon), VIRGA_GIVE(u_night), VIRGA_GIVE(u_overcast), VIRGA_GIVE(u_glow);
    VIRGA_GIVE(u_wisps), VIRGA_GIVE(virga_starlight);
  }
}

#undef VIRGA_GIVE

/// `pixel` is counted from the bottom left, and is `texel` of the view.
void aim(Stage& program, const vec2& pixel, const vec2& texel) {
  program.gl_FragCoord = vec4(pixel + 0.5, 0.0, 1.0);
  program.v_uv = program.gl_FragCoord.xy() * texel;
  program.v_uv.y = 1.0 - program.v_uv.y;
}

HWY_NOINLINE HWY_FLATTEN void run(Classic& program, const vec2& /*texel*/) { program.main(); }

HWY_NOINLINE HWY_FLATTEN void run(Shadows& program, const vec2& texel) {
  program.virga_texel = texel;
  program.ShadowTracer::main();
  program.main();
}

HWY_NOINLINE HWY_FLATTEN void run(Sky& program, const vec2& texel) {
  program.virga_texel = texel;
  program.SkyTracer::main();
  program.virga_ray = program.ray_at(program.v_uv);
  program.main();
  // Filtering with straight alpha takes in the colour of clear air.
  program.out_color.xyz() =
      pick(program.out_color.w < 0.02,
           program.exposed(program.u_light + program.u_ambient) * program.u_color.xyz(),
           program.out_color.xyz());
}

using Scouted = std::array<std::array<std::uint32_t, kLanes>, 4>;

/// For as many blocks side by side as there are lanes.
HWY_NOINLINE HWY_FLATTEN void scout(Scout& program, int column, int row, const vec2& texel,
                                    Scouted& into) {
  program.virga_texel = texel * double{kBlock};
  aim(program, vec2(Int(hn::Iota(kSigned, column)), row), program.virga_texel);
  program.main();
  const uvec4& found = program.virga_out;
  hn::StoreU(found.x.v, kWords, into[0].data());
  hn::StoreU(found.y.v, kWords, into[1].data());
  hn::StoreU(found.z.v, kWords, into[2].data());
  hn::StoreU(found.w.v, kWords, into[3].data());
}

HWY_NOINLINE HWY_FLATTEN void store(const CloudJob& job, const vec4& straight, std::uint32_t* to) {
  vec4 color = clamp(straight, 0.0, 1.0);
  if (job.premultiplied && job.linear) {
    const vec3 c = color.xyz();
    const vec3 light = mix(c / 12.92, pow((c + 0.055) / 1.055, 2.4), step(0.04045, c)) * color.w;
    color.xyz() = mix(light * 12.92, 1.055 * pow(light, 1 / 2.4) - 0.055, step(0.0031308, light));
    color = clamp(color, 0.0, 1.0);
  } else if (job.premultiplied) {
    color.xyz() *= color.w;
  }
  hn::StoreU(pack(color.x.v, color.y.v, color.z.v, color.w.v).v, kWords, to);
}

template <class Program>
void paint(const CloudJob& job, int first, int step, int count) {
  Program program;
  set_up(job, program);
  Image& image = *job.image;
  const vec2 texel(1.0 / image.width, 1.0 / image.height);
  Scouted scouted{};
  for (int i = 0; i < count; ++i) {
    const int row = (first + i * step) % (image.height / kBlock);
    for (int column = 0; column < image.width / kBlock; ++column) {
      if constexpr (std::is_same_v<Program, Sky>) {
        const std::size_t lane = static_cast<std::size_t>(column) % kLanes;
        if (lane == 0) scout(program, column, row, texel, scouted);
        program.virga_scouted =
            uvec4(scouted[0][lane], scouted[1][lane], scouted[2][lane], scouted[3][lane]);
      }
      std::array<std::uint32_t, kGroup> block{};
      for (std::size_t at = 0; at < kGroup; at += kLanes) {
        static_assert(kBlock == 4);
        const Int ray = hn::Iota(kSigned, static_cast<int>(at));
        aim(program, vec2((ray & 3) + column * kBlock, (ray >> 2) + row * kBlock), texel);
        run(program, texel);
        store(job, program.out_color, &block[at]);
      }
      for (int y = 0; y < kBlock; ++y) {
        const int pixel = (image.height - 1 - row * kBlock - y) * image.width + column * kBlock;
        std::memcpy(&image.rgba[std::size_t{4} * pixel], &block[std::size_t{kBlock} * y],
                    sizeof block / kBlock);
      }
    }
  }
}

}  // namespace glsl

void paint_rows(const CloudJob& job, int first, int step, int count) {
  switch (clouds::picture_of(*job.batch->styling)) {
    case clouds::Picture::Classic:
      return glsl::paint<glsl::Classic>(job, first, step, count);
    case clouds::Picture::Sky:
      return glsl::paint<glsl::Sky>(job, first, step, count);
    case clouds::Picture::Shadows:
      return glsl::paint<glsl::Shadows>(job, first, step, count);
  }
}

}  // namespace
}  // namespace virga::plain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::plain {

HWY_EXPORT(paint_rows);

void paint_clouds(const CloudJob& job, int first, int step, int count) {
  HWY_DYNAMIC_DISPATCH(paint_rows)(job, first, step, count);
}

}  // namespace virga::plain
#endif
