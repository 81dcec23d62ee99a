// Draws the session into a texture, and measures what that costs.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/painter.hpp"
#include "editor/model/view.hpp"
#include "editor/ui/kit.hpp"
#include "virga/gl.hpp"

namespace virga::editor {

/// A GL texture.
class Picture {
 public:
  Picture();
  explicit Picture(const Image& image);
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;
  ~Picture();

  void assign(int width, int height, const std::uint8_t* rgba);
  [[nodiscard]] std::uint32_t name() const { return name_; }
  [[nodiscard]] ImTextureID id() const {
    return reinterpret_cast<ImTextureID>(std::uintptr_t{name_});
  }

 private:
  std::uint32_t name_ = 0;
};

enum class Backdrop : std::uint8_t { File, Black, Grey, White, Checker };

struct LayerCost {
  std::optional<std::size_t> count{};
  double milliseconds = 0;
  gl::Placement placement{};
};

class Scene {
 public:
  struct Options {
    gl::Backend backend = gl::Backend::Auto;
    Backdrop backdrop = Backdrop::File;
    bool overdraw = false;
    bool operator==(const Options&) const = default;
  };
  /// What each time that a pixel is shaded adds to it, in the overdraw view.
  static constexpr Color kOverdraw{12 / 255.0f, 4 / 255.0f, 2 / 255.0f, 1};

  explicit Scene(gl::Loader loader);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  Options options;

  /// Returns whether the picture has changed. A shader that fails leaves the last one.
  bool draw(Project& project, const View& view);
  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }
  [[nodiscard]] Painter& painter() { return painter_; }

  /// Draws each of `EffectInfo::layers` alone, and waits for it. The picture is then drawn anew.
  std::vector<LayerCost> measure(Session& session, const View& view);

  /// Null until it has been made; one is made in each frame that asks.
  const Picture* thumbnail(const std::string& texture, const Effect& effect);
  /// The frame in which the last one was made.
  [[nodiscard]] int thumbnail_frame() const { return thumbnail_frame_; }

 private:
  struct Drawn {
    std::uint64_t document = 0, load = 0, version = 0;
    Options options{};
    Mat4 view{}, projection{};
    Vec2 size{};
    bool operator==(const Drawn&) const = default;
  };

  void bind(Vec2 size);
  void clear(Color own);

  Painter painter_;
  double edited_at_ = 0;
  Picture picture_, checker_;
  std::uint32_t target_ = 0, source_ = 0;
  Vec2 size_{};
  Drawn drawn_{};
  std::optional<Error> error_;
  std::map<std::string, Picture> thumbnails_;
  std::uint64_t file_changes_ = 0;
  int thumbnail_frame_ = 0;
};

}  // namespace virga::editor
