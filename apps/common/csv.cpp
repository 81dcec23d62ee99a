#include "common/csv.hpp"

#include <fmt/core.h>

namespace virga::apps {
namespace {

/// Quotes as RFC 4180 asks.
std::string cell(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string csv_row(double time, std::string_view layer, const Particle& particle) {
  const Particle& p = particle;
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", time, cell(layer),
                     p.id, p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y,
                     p.velocity.z, p.age, p.size.x, p.size.y, p.rotation, p.color.r, p.color.g,
                     p.color.b, p.color.a);
}

std::string csv_row(double time, const ShownBody& body) {
  const auto [position, angle] = body.pose;
  // Adding 0 turns -0 into 0.
  return csv_row(time, body.name,
                 {.position = {position.x + 0.0f, position.y + 0.0f, 0},
                  .velocity = {body.velocity.x + 0.0f, body.velocity.y + 0.0f, 0},
                  .size = body.size,
                  .rotation = angle + 0.0f,
                  .color = body.color});
}

}  // namespace virga::apps
