#include "gl/images.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "gl/context.hpp"
#include "looks/styling.hpp"

namespace virga::gl {
namespace {

constexpr std::string_view kTransferCurves =
#include "srgb.glsl.text"
    ;
constexpr std::string_view kLentCopy =
#include "lent_copy.glsl.text"
    ;
constexpr const char* kWholeTarget =
    "void main() {\n"
    "  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);\n}\n";

bool reads(const looks::Styling& styling, const std::shared_ptr<const effect::Texture>& texture) {
  const auto among = [&](const std::vector<effect::Sampler>& samplers) {
    return std::ranges::count(samplers, texture, &effect::Sampler::texture) > 0;
  };
  const auto in = [&](const looks::Use& use) {
    return use.material && among(use.material->textures);
  };
  return styling.texture == texture || among(styling.textures) || in(styling.use) ||
         in(styling.splats);
}

}  // namespace

Result<std::shared_ptr<ImageTexture>> Images::get(
    const std::shared_ptr<const effect::Texture>& source, const ImageOptions& options) {
  std::erase_if(known_, [](const Known& known) { return known.texture.expired(); });
  for (const Known& known : known_) {
    std::shared_ptr<ImageTexture> texture = known.texture.lock();
    if (texture->options() == options && known.source.lock() == source) return texture;
  }
  const Api& gl = context_.gl;
  const int width = source->width(), height = source->height();
  if (std::max(width, height) > gl.max_texture_size) {
    return Error{join("a 'texture' is ", width, "x", height,
                      " pixels, past this device's limit of ", gl.max_texture_size)};
  }
  BorrowedState& state = *context_.state;
  const auto texture = source->loan()
                           ? std::make_shared<ImageTexture>(gl, state, width, height, options)
                           : std::make_shared<ImageTexture>(gl, state, source->image(), options);
  Known known{source, texture};
  if (source->loan()) {
    if (const Status lent = borrow(known, *source->loan()); !lent) return lent.error();
    copy(known, *texture);
  }
  known_.push_back(std::move(known));
  return std::shared_ptr(texture);
}

Status Images::borrow(Known& known, const effect::Loan& loan) {
  const Api& gl = context_.gl;
  HostTexture& lent = known.loan.emplace(loan).texture;
  if (asks_again_ && context_.world->textures) {
    // The region keeps its measure, even if the texture comes back at another size.
    const HostTexture again = context_.world->textures(loan.path).value_or(HostTexture{});
    lent = {again.handle, lent.width, lent.height, again.premultiplied};
  }
  const auto name = static_cast<GLuint>(lent.handle);
  if (name != lent.handle || gl.IsTexture(name) == GL_FALSE) {
    return Error{join("the host lent ", lent.handle, ", which is no texture in this context"),
                 loan.path};
  }
  if (!copier_) copier_ = context_.shader(kWholeTarget, join(kTransferCurves, kLentCopy));
  if (copier_->failure()) return copier_->failure()->error();
  if (!framebuffer_) framebuffer_.emplace(gl, gl.GenFramebuffers, gl.DeleteFramebuffers);

  // ES 3.0 tells a texture's encoding only through a framebuffer, which need not be complete.
  context_.state->draw_to(*framebuffer_, {});
  gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
  GLint encoding = GL_LINEAR;
  gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                         GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
  known.decoded = encoding == GL_SRGB;
  return {};
}

void Images::copy(const Known& known, const ImageTexture& into) {
  const Api& gl = context_.gl;
  const effect::Loan& loan = *known.loan;
  const auto real = [](int x) { return static_cast<float>(x); };
  context_.state->draw_to(*framebuffer_, {0, 0, into.width(), into.height()});
  gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, into, 0);
  gl.Disable(GL_BLEND);
  copier_->use();
  copier_->set("u_part", {real(loan.left), real(loan.top), real(loan.width), real(loan.height)});
  copier_->set("u_size", {real(loan.texture.width), real(loan.texture.height)});
  copier_->set("u_decoded", {real(known.decoded)});
  copier_->set("u_was_premultiplied", {real(loan.texture.premultiplied)});
  copier_->set("u_premultiplied", {real(into.options().premultiplied)});
  copier_->set("u_bled", {real(into.options().bled)});
  context_.bind_hosts(*copier_, "u_lent", static_cast<GLuint>(loan.texture.handle));
  context_.bind_no_arrays();
  gl.DrawArrays(GL_TRIANGLES, 0, 3);
  gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  into.make_levels(*context_.state);
  ++context_.stats.draw_calls;
}

void Images::refresh(std::span<const Batch> batches) {
  for (const Known& known : known_) {
    if (!known.loan) continue;
    const auto source = known.source.lock();
    const auto texture = known.texture.lock();
    const auto is_reader = [&](const Batch& batch) { return reads(*batch.styling, source); };
    if (source && texture && std::ranges::any_of(batches, is_reader)) copy(known, *texture);
  }
}

}  // namespace virga::gl
