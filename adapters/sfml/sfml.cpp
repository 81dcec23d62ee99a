#include "virga/sfml.hpp"

namespace virga::sfml {
namespace {

plain::BuilderDef suited(plain::BuilderDef def) {
  def.space = plain::Space::Pixels;
  def.premultiplied = true;
  def.short_indices = false;
  def.repeating_textures = true;
  return def;
}

sf::BlendMode mode_of(const Blend& blend) {
  using Mode = sf::BlendMode;
  // In the order of `BlendFactor`. SFML lacks the last.
  constexpr Mode::Factor kFactors[] = {Mode::Zero,     Mode::One,
                                       Mode::SrcColor, Mode::OneMinusSrcColor,
                                       Mode::SrcAlpha, Mode::OneMinusSrcAlpha,
                                       Mode::DstAlpha, Mode::OneMinusDstAlpha,
                                       Mode::DstColor, Mode::OneMinusDstColor,
                                       Mode::SrcAlpha};
  const bool covers = blend.destination != BlendFactor::One;
  return {kFactors[static_cast<int>(blend.source)],
          kFactors[static_cast<int>(blend.destination)],
          Mode::Add,
          covers ? Mode::One : Mode::Zero,
          covers ? Mode::OneMinusSrcAlpha : Mode::One,
          Mode::Add};
}

}  // namespace

HostTexture lend(const sf::Texture& texture, bool premultiplied) {
  const sf::Vector2i size(texture.getSize());
  return {std::bit_cast<std::uintptr_t>(&texture), size.x, size.y, premultiplied};
}

Renderer::Renderer(plain::BuilderDef def) : builder_(suited(def)) {}

const sf::Texture* Renderer::copy_of(const plain::Texture& texture, bool linear) {
  if (texture.rgba == nullptr)
    return std::bit_cast<const sf::Texture*>(static_cast<std::uintptr_t>(texture.handle));
  auto& [copy, revision] = copies_[texture.id];
  if (!revision) {
    copy.setSrgb(linear);
    copy.setRepeated(texture.repeats);
    copy.setSmooth(texture.smooth);
    if (!copy.create(static_cast<unsigned>(texture.width), static_cast<unsigned>(texture.height)))
      return nullptr;
  }
  if (revision != texture.revision) {
    revision = texture.revision;
    copy.update(texture.rgba);
    if (texture.levels > 1) copy.generateMipmap();
  }
  return &copy;
}

Status Renderer::draw_in_pixels(sf::RenderTarget& target, const plain::Frame& frame) {
  for (const plain::Draw& draw : frame.draws) {
    const sf::Texture* texture = copy_of(*draw.texture, frame.linear);
    if (texture == nullptr) return Error{"SFML could not make a texture"};
    const sf::Vector2f size(texture->getSize());
    // SFML has no indices.
    corners_.resize(std::max(corners_.size(), draw.indices.size()));
    sf::Vertex* corner = corners_.data();
    for (const std::uint32_t index : draw.indices) {
      const plain::Vertex& vertex = draw.vertices[index];
      corner->position = {vertex.x, vertex.y};
      corner->color = std::bit_cast<sf::Color>(vertex.rgba);
      corner++->texCoords = {vertex.u * size.x, vertex.v * size.y};
    }
    target.draw(corners_.data(), draw.indices.size(), sf::Triangles,
                {mode_of(draw.blend), sf::Transform::Identity, texture, nullptr});
  }
  return {};
}

Status Renderer::draw(sf::RenderTarget& target, World& world, const Camera& camera,
                      const Selection& selection) {
  const sf::View own = target.getView();
  const sf::IntRect part = target.getViewport(own);
  if (part.width < 1 || part.height < 1) return {};
  const Result<plain::Frame> frame =
      builder_.build(world, camera, {part.width, part.height, selection});
  if (!frame) return frame.error();
  for (const std::uint64_t id : frame->retired) copies_.erase(id);
  sf::View pixels(sf::FloatRect(sf::IntRect(0, 0, part.width, part.height)));
  pixels.setViewport(own.getViewport());
  target.setView(pixels);
  Status drawn = draw_in_pixels(target, *frame);
  target.setView(own);
  return drawn;
}

Status Renderer::draw(sf::RenderTarget& target, World& world, const Selection& selection) {
  Camera camera;
  std::copy_n(target.getView().getTransform().getMatrix(), camera.projection.size(),
              camera.projection.begin());
  return draw(target, world, camera, selection);
}

}  // namespace virga::sfml
