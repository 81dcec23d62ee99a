// The textures that the host has been given, each kept for as long as what it was made from.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "effect/textures.hpp"
#include "virga/plain.hpp"

namespace virga::plain {

/// How an image is prepared.
struct Form {
  bool premultiplied = true;
  bool bled = false;  ///< For straight alpha that is filtered and then weighted.
  bool linear = false, smooth = true, repeats = false, mipmapped = true;
  int columns = 1, rows = 1;
  bool operator==(const Form&) const = default;
};

class Shelf {
 public:
  const Texture& get(const std::shared_ptr<const effect::Texture>& source, const Form& form);
  /// One opaque pixel.
  const Texture& white();

  /// For a texture that is kept elsewhere.
  std::uint64_t new_id() { return ++last_id_; }
  void retire(std::uint64_t id) { retired_.push_back(id); }

  /// Begins a frame, by retiring those whose source is gone.
  void sweep();
  /// Ends a frame with those that have retired. After a failed frame they wait for the next.
  std::span<const std::uint64_t> hand_over();

 private:
  struct Entry {
    std::weak_ptr<const effect::Texture> source;
    Form form;
    Texture texture{};
    Image image{};
  };

  std::multimap<const effect::Texture*, Entry> entries_;
  Texture white_;
  std::vector<std::uint64_t> retired_, handed_;
  std::uint64_t last_id_ = 0;
};

}  // namespace virga::plain
