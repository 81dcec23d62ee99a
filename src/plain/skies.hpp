// Layers of clouds, each as an image that is stretched over the view.
#pragma once

#include <list>

#include "plain/cloud_rows.hpp"
#include "plain/context.hpp"

namespace virga::plain {

class Skies {
 public:
  /// Begins a frame, by retiring the images of layers that are gone.
  void sweep(Shelf& shelf);
  Status add(Context& context, const Batch& batch);

 private:
  /// A texture of the classic style, at a size that suits the image.
  struct Shrunk {
    std::shared_ptr<const effect::Texture> source;
    Image image;
  };
  struct Sky {
    std::weak_ptr<const void> layer;
    std::optional<std::uint32_t> batch{};  ///< That which it shows in this frame.
    Texture texture{};
    Image image{};
    std::array<Shrunk, 3> noises{};
    clouds::Viewpoint viewpoint{};  ///< As it was in the last frame,
    std::vector<float> settings{};  ///< and all else that its look follows from.
    float pace = 0;                 ///< The pixels by which it has lately changed in a frame.
    int row = 0;                    ///< The next of pixels to paint, from the bottom.
    int stale = 0;                  ///< How many rows are coarse, or show an earlier state.
  };

  Sky& find(Context& context, const Batch& batch);
  static Status find_noises(Context& context, Sky& sky, CloudJob& job);
  /// By how many pixels it has changed since the last frame, or its like in colour.
  float change_of(Sky& sky, const CloudJob& job);
  /// Paints this frame's share of it.
  void refresh(Context& context, Sky& sky, CloudJob job);

  Image coarse_;
  std::list<Sky> skies_;
  std::vector<float> settings_;
};

}  // namespace virga::plain
