// A pond under clouds, and a fire that follows the mouse.
#include <SFML/Graphics.hpp>
#include <cstdio>
#include <virga/sfml.hpp>

namespace {

constexpr unsigned kWidth = 640, kHeight = 480;

virga::Status play(sf::RenderWindow& window) {
  virga::World world({.units = 100, .y_down = true});
  const auto pond = world.load("examples/pond.toml");
  if (!pond) return pond.error();
  const auto campfire = world.load("effects/campfire.toml");
  if (!campfire) return campfire.error();
  if (const auto playing = world.play(*pond, {.position = {0, kHeight}}); !playing)
    return playing.error();
  const virga::InstanceId fire = world.play(*campfire, {.position = {480, 330}});

  virga::sfml::Renderer renderer;
  virga::Status status;
  for (sf::Clock clock; status; window.display()) {
    for (sf::Event event{}; window.pollEvent(event);) {
      if (event.type == sf::Event::Closed) return {};
      if (event.type != sf::Event::MouseMoved) continue;
      const sf::Vector2f at = window.mapPixelToCoords({event.mouseMove.x, event.mouseMove.y});
      world.move(fire, {{at.x, at.y}});
    }
    status = world.advance(std::min(clock.restart().asSeconds(), 0.1f));
    window.clear();
    if (status) status = renderer.draw(window, world);
  }
  return status;
}

}  // namespace

int main() {
  sf::RenderWindow window({kWidth, kHeight}, "Virga");
  window.setPosition({0, 0});
  window.setFramerateLimit(60);
  const virga::Status status = play(window);
  if (!status) std::fprintf(stderr, "%s\n", status.error().text().c_str());
  return status ? 0 : 1;
}
