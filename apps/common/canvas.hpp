// Somewhere to draw that needs neither a display nor a GPU.
#pragma once

#include <cstdint>
#include <memory>

#include "virga/geometry.hpp"
#include "virga/gl.hpp"
#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::apps {

enum class Api : std::uint8_t { Es3, Gl33 };

/// A GL context of its own, with an RGBA8 framebuffer that is bound and fills the viewport.
/// Destroy a renderer before its canvas, and while that canvas is current.
class Canvas {
 public:
  using Api = apps::Api;

  /// Uses the first EGL device that serves `api`: a GPU, or else Mesa's software rasteriser. The
  /// new canvas is current, and transparent.
  static Result<Canvas> create(int width, int height, Api api = Api::Es3);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] gl::Loader loader() const;

  /// Sends this thread's GL calls here. `clear`, `finish` and `read` do so too.
  void make_current() const;

  /// Fills the framebuffer, which holds premultiplied colour.
  void clear(Color background);

  /// Waits until all is drawn.
  void finish() const;

  /// The picture, with straight alpha. Light that was added to a transparent pixel has more colour
  /// than alpha, so alpha is first raised to the brightest channel.
  [[nodiscard]] Image read() const;

 private:
  struct Release {
    void* display;
    void operator()(void* context) const;
  };
  using Context = std::unique_ptr<void, Release>;

  Canvas(Context context, int width, int height);

  Context context_;
  int width_, height_;
};

/// A canvas and the renderer that draws on it, in the order that destroys them safely.
struct Screen {
  Canvas canvas;
  gl::Renderer renderer;

  static Result<Screen> create(int width, int height, gl::Backend backend);
};

}  // namespace virga::apps
