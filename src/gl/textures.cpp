#include "gl/textures.hpp"

#include <algorithm>
#include <bit>

#include "base/premultiply.hpp"
#include "base/text.hpp"
#include "expr/glsl.hpp"
#include "virga/bleed.hpp"

namespace virga::gl {
namespace {

constexpr auto kWidth = static_cast<GLsizei>(expr::kTableWidth);

}  // namespace

void Texture::allocate(BorrowedState& state, GLsizei width, GLsizei height, const Format& format,
                       const void* texels) {
  const GLint filter = format.channels == GL_RGBA_INTEGER ? GL_NEAREST : GL_LINEAR;
  if (width_ == 0) set_sampling(state, filter, filter);
  width_ = width;
  height_ = height;
  format_ = format;
  state.bind_texture(0, name_);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.channels, format.type,
                 texels);
}

void Texture::write(BorrowedState& state, const Rect& part, const void* texels) const {
  state.bind_texture(0, name_);
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, format_.channels,
                    format_.type, texels);
}

void Texture::set_sampling(BorrowedState& state, GLint minify, GLint magnify,
                           effect::Wrap wrap) const {
  constexpr GLint kWraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  state.bind_texture(0, name_);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnify);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kWraps[static_cast<int>(wrap)]);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWraps[static_cast<int>(wrap)]);
}

ImageTexture::ImageTexture(const Api& gl, BorrowedState& state, const Image& image,
                           const ImageOptions& options)
    : ImageTexture(gl, state, image.width, image.height, options) {
  Image texels = image;
  if (options.premultiplied) premultiply(texels);
  if (options.bled) bleed(texels);
  write(state, {0, 0, image.width, image.height}, texels.rgba.data());
  make_levels(state);
}

ImageTexture::ImageTexture(const Api& gl, BorrowedState& state, GLsizei width, GLsizei height,
                           const ImageOptions& options)
    : Texture(gl), options_(options) {
  allocate(state, width, height);
  if (!options.smooth) {
    set_sampling(state, GL_NEAREST, GL_NEAREST, options.wrap);
    return;
  }
  set_sampling(state, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, options.wrap);
  if (options.columns * options.rows > 1) {
    // Smaller levels would blend a cell with its neighbours.
    const int cell = std::min(width / options.columns, height / options.rows);
    const auto levels = static_cast<GLint>(std::bit_width(static_cast<unsigned>(cell)));
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, std::max(0, levels - 4));
  }
}

void ImageTexture::make_levels(BorrowedState& state) const {
  state.bind_texture(0, *this);
  if (options_.smooth) gl_.GenerateMipmap(GL_TEXTURE_2D);
}

bool TableTexture::fits(std::size_t words) const {
  return words / 4 <= std::size_t{kWidth} * static_cast<std::size_t>(gl_.max_texture_size);
}

bool TableTexture::holds(std::size_t words) const {
  return height() > 0 && words / 4 <= std::size_t{kWidth} * static_cast<std::size_t>(height());
}

void TableTexture::upload(BorrowedState& state, std::span<const std::uint32_t> words) {
  if (!holds(words.size())) {
    const auto rows = static_cast<GLsizei>(words.size() / 4 / kWidth);
    allocate(state, kWidth, std::min(rows + rows / 2 + 1, gl_.max_texture_size),
             {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT});
  }
  update(state, words, 0, words.size() / 4);
}

// The rest of a row, then whole rows, and then the start of one.
void TableTexture::update(BorrowedState& state, std::span<const std::uint32_t> words,
                          std::size_t first, std::size_t end) const {
  while (first < end) {
    const auto x = static_cast<GLsizei>(first % kWidth), left = static_cast<GLsizei>(end - first);
    const Rect part{x, static_cast<GLint>(first / kWidth), std::min(left, kWidth - x),
                    x == 0 ? std::max(left / kWidth, 1) : 1};
    write(state, part, &words[4 * first]);
    first += static_cast<std::size_t>(part.width) * static_cast<std::size_t>(part.height);
  }
}

Status Target::begin(BorrowedState& state, GLsizei width, GLsizei height, const Format& format) {
  state.draw_to(framebuffer_, {0, 0, width, height});
  if (width != this->width() || height != this->height() || format != this->format()) {
    allocate(state, width, height, format);
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *this, 0);
    complete_ = gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  }
  if (complete_) return {};
  return Error{join("the driver cannot draw into a buffer of ", width, "x", height, " pixels")};
}

}  // namespace virga::gl
