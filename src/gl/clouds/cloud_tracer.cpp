#include "gl/clouds/cloud_tracer.hpp"

#include <algorithm>

#include "gl/clouds/cloud_sources.hpp"

namespace virga::gl {
namespace {

constexpr std::size_t kMostCloudBuffers = 12;
constexpr Format kScoutFormat{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};

}  // namespace

Result<GLuint> CloudBuffers::begin(BorrowedState& state, GLsizei width, GLsizei height,
                                   const Format& format) {
  const auto found = std::ranges::find_if(targets_, [&](const Target& target) {
    return target.width() == width && target.height() == height && target.format() == format;
  });
  if (found != targets_.end()) {
    targets_.splice(targets_.begin(), targets_, found);
  } else {
    if (targets_.size() == kMostCloudBuffers) targets_.pop_back();
    targets_.emplace_front(gl_);
  }
  const Status begun = targets_.front().begin(state, width, height, format);
  if (!begun) return begun.error();
  return GLuint{targets_.front()};
}

CloudTracer::CloudTracer(Context& context, const looks::Styling& styling) : context_(context) {
  const TracerSources sources = TracerSources::of(styling);
  if (!sources.scout.empty()) scout_ = context.shader(sources.vertex, sources.scout);
  tracer_ = context.shader(sources.vertex, sources.tracer);
}

Status CloudTracer::status() const {
  const auto& failure = scout_ && scout_->failure() ? scout_->failure() : tracer_->failure();
  return failure ? failure->error() : Status();
}

Status CloudTracer::warm_up(CloudBuffers& buffers) const {
  // Like most views, it is no power of two, for which a driver may keep another variant.
  const Result<GLuint> drawn = draw(3 * kScoutBlock, 3 * kScoutBlock, {}, {}, buffers);
  return drawn ? Status() : drawn.error();
}

Result<GLuint> CloudTracer::trace(const Batch& batch, const clouds::Viewpoint& viewpoint,
                                  CloudBuffers& buffers) const {
  const Rect& view = context_.state->viewport();
  const auto [width, height] =
      traced_size(batch, view.width, view.height, context_.gl.max_texture_size);
  context_.stats.draw_calls += scout_ ? 2 : 1;
  return draw(width, height, batch.settings, viewpoint, buffers);
}

Result<GLuint> CloudTracer::draw(GLsizei width, GLsizei height, std::span<const Uniform> settings,
                                 const clouds::Viewpoint& viewpoint, CloudBuffers& buffers) const {
  const auto real = [](GLint x) { return static_cast<float>(x); };
  const auto pass = [&](const Shader& shader, GLsizei block, const Format& format, GLuint scouted) {
    Result<GLuint> buffer = buffers.begin(*context_.state, (width + block - 1) / block,
                                          (height + block - 1) / block, format);
    if (!buffer) return buffer;
    shader.use();
    for (const auto& [name, numbers] : settings) shader.set(name, numbers);
    give_viewpoint(shader, viewpoint);
    shader.set("virga_texel", {real(block) / real(width), real(block) / real(height)});
    context_.bind(shader, "virga_scouted", scouted);
    context_.gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return buffer;
  };
  context_.bind_no_arrays();
  context_.gl.Disable(GL_BLEND);
  Result<GLuint> scouted = scout_ ? pass(*scout_, kScoutBlock, kScoutFormat, 0) : GLuint{0};
  return scouted ? pass(*tracer_, 1, {}, *scouted) : scouted;
}

void give_viewpoint(const Shader& shader, const clouds::Viewpoint& viewpoint) {
  shader.set("virga_rays", viewpoint.rays);
  shader.set("virga_height", {viewpoint.height});
  shader.set("virga_follows", {viewpoint.follows ? 1.0f : 0.0f});
  shader.set("virga_phases", viewpoint.phases);
}

}  // namespace virga::gl
