// Draws a world on an SFML window or texture.
#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/Vertex.hpp>
#include <map>
#include <vector>

#include "virga/plain.hpp"

namespace virga::sfml {

/// For `WorldDef::textures`.
HostTexture lend(const sf::Texture& texture, bool premultiplied = false);

class Renderer {
 public:
  /// Of `def`, it sets the first four itself.
  explicit Renderer(plain::BuilderDef def = {});

  /// Through the target's present view, for a world with `y_down`.
  Status draw(sf::RenderTarget& target, World& world, const Selection& selection = {});
  /// Over the viewport of that view.
  Status draw(sf::RenderTarget& target, World& world, const Camera& camera,
              const Selection& selection = {});

 private:
  struct Copy {
    sf::Texture texture{};
    std::optional<std::uint64_t> revision{};
  };

  /// Null if it cannot be made.
  const sf::Texture* copy_of(const plain::Texture& texture, bool linear);
  Status draw_in_pixels(sf::RenderTarget& target, const plain::Frame& frame);

  plain::Builder builder_;
  std::map<std::uint64_t, Copy> copies_;
  std::vector<sf::Vertex> corners_;
};

}  // namespace virga::sfml
