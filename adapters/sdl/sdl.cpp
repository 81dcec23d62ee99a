#include "virga/sdl.hpp"

#include "textures.hpp"

namespace virga::sdl {
namespace {

bool is_software(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

plain::BuilderDef suited(plain::BuilderDef def, bool software) {
  def.space = plain::Space::Pixels;
  def.premultiplied = !software;
  def.short_indices = def.repeating_textures = false;
  return def;
}

SDL_BlendMode exact_mode(const Blend& blend) {
  // In the order of `BlendFactor`. SDL lacks the last.
  constexpr SDL_BlendFactor kFactors[] = {
      SDL_BLENDFACTOR_ZERO,      SDL_BLENDFACTOR_ONE,
      SDL_BLENDFACTOR_SRC_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
      SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
      SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA,
      SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
      SDL_BLENDFACTOR_SRC_ALPHA};
  const bool covers = blend.destination != BlendFactor::One;
  return SDL_ComposeCustomBlendMode(
      kFactors[static_cast<int>(blend.source)], kFactors[static_cast<int>(blend.destination)],
      SDL_BLENDOPERATION_ADD, covers ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ZERO,
      covers ? SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA : SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

/// Of those that the software renderer has.
SDL_BlendMode nearest_mode(const plain::Draw& draw) {
  if (draw.mode == plain::Mode::Multiply) return SDL_BLENDMODE_MUL;
  if (draw.blend.destination == BlendFactor::One) return SDL_BLENDMODE_ADD;
  const bool modulates =
      draw.blend.source == BlendFactor::DstColor || draw.blend.destination == BlendFactor::SrcColor;
  return modulates ? SDL_BLENDMODE_MOD : SDL_BLENDMODE_BLEND;
}

}  // namespace

class Renderer::Impl {
 public:
  Impl(SDL_Renderer* renderer, const plain::BuilderDef& def)
      : renderer_(renderer), software_(is_software(renderer)), builder_(suited(def, software_)) {}

  [[nodiscard]] SDL_Rect viewport() const {
    SDL_Rect view{};
    SDL_RenderGetViewport(renderer_, &view);
    return view;
  }

  Status draw(World& world, const Camera& camera, const Selection& selection) {
    if (renderer_ == nullptr) return Error{"there is no SDL_Renderer"};
    const SDL_Rect view = viewport();
    if (view.w < 1 || view.h < 1) return {};
    const Result<plain::Frame> frame = builder_.build(world, camera, {view.w, view.h, selection});
    if (!frame) return frame.error();
    for (const std::uint64_t id : frame->retired) textures_.free(id);
    if (frame->linear) return Error{"SDL cannot blend a world that is 'linear'"};
    for (const plain::Draw& draw : frame->draws) {
      if (!render(draw)) return Error{std::string("SDL: ") + SDL_GetError()};
    }
    return {};
  }

 private:
  bool render(const plain::Draw& draw) {
    SDL_Texture* texture = textures_.get(renderer_, draw);
    SDL_BlendMode before{};
    if (texture == nullptr || SDL_GetTextureBlendMode(texture, &before) != 0) return false;
    if (SDL_SetTextureBlendMode(texture, software_ ? nearest_mode(draw) : exact_mode(draw.blend)) !=
        0)
      return false;
    const std::span<const std::uint32_t> indices =
        software_ && !draw.fills_view ? kept_apart(draw) : draw.indices;
    const bool loose = software_ && !draw.quads && !draw.fills_view;
    const plain::Vertex& first = loose ? kept_within(draw)[0] : draw.vertices[0];
    constexpr int kStride = sizeof first;
    const int failed = SDL_RenderGeometryRaw(
        renderer_, texture, &first.x, kStride, reinterpret_cast<const SDL_Color*>(&first.rgba),
        kStride, &first.u, kStride, static_cast<int>(draw.vertices.size()), indices.data(),
        static_cast<int>(indices.size()), sizeof indices[0]);
    SDL_SetTextureBlendMode(texture, before);
    return failed == 0;
  }

  /// The software renderer reads past a texture's end for a triangle that lies all along its edge.
  std::span<const plain::Vertex> kept_within(const plain::Draw& draw) {
    const float right = 1 - 0.5f / static_cast<float>(draw.texture->width);
    const float bottom = 1 - 0.5f / static_cast<float>(draw.texture->height);
    vertices_.assign(draw.vertices.begin(), draw.vertices.end());
    for (plain::Vertex& vertex : vertices_) {
      vertex.u = std::min(vertex.u, right);
      vertex.v = std::min(vertex.v, bottom);
    }
    return vertices_;
  }

  /// The software renderer takes any two triangles that make an upright rectangle for a copy of an
  /// upright part of the texture. An empty triangle between them stops that where it is wrong.
  std::span<const std::uint32_t> kept_apart(const plain::Draw& draw) {
    indices_.clear();
    for (std::size_t i = 0; i < draw.indices.size(); i += 3) {
      const std::uint32_t a = draw.indices[i], b = draw.indices[i + 1];
      indices_.insert(indices_.end(), {a, b, draw.indices[i + 2]});
      const bool upright = draw.quads && i % 6 == 0 && draw.vertices[a].y == draw.vertices[b].y;
      if (!upright) indices_.insert(indices_.end(), 3, 0);
    }
    return indices_;
  }

  SDL_Renderer* renderer_;
  bool software_;
  plain::Builder builder_;
  Textures textures_;
  std::vector<std::uint32_t> indices_;
  std::vector<plain::Vertex> vertices_;
};

HostTexture lend(SDL_Texture* texture, bool premultiplied) {
  HostTexture lent{.handle = std::bit_cast<std::uintptr_t>(texture),
                   .premultiplied = premultiplied};
  SDL_QueryTexture(texture, nullptr, nullptr, &lent.width, &lent.height);
  return lent;
}

Renderer::Renderer(SDL_Renderer* renderer, plain::BuilderDef def)
    : impl_(std::make_unique<Impl>(renderer, def)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::draw(World& world, const Camera& camera, const Selection& selection) {
  return impl_->draw(world, camera, selection);
}

Status Renderer::draw(World& world, const Selection& selection) {
  const SDL_Rect view = impl_->viewport();
  return draw(world, Camera::pixels(static_cast<float>(view.w), static_cast<float>(view.h)),
              selection);
}

}  // namespace virga::sdl
