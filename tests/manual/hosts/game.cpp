// What the manual's C++ takes for granted of the game round it.
#include <GLFW/glfw3.h>
#include <OgreSceneNode.h>
#include <box2d/box2d.h>

#include <algorithm>
#include <virga/liquid/tracer.hpp>
#include <virga/passes.hpp>
#include <virga/plain.hpp>
#include <virga/sdl.hpp>
#include <virga/sfml.hpp>

extern double dt;
extern float aspect, fraction, heat, radius;
extern virga::Camera camera;
extern virga::InstanceId instance, fire, flag;

void report(const std::string& text);
void report(const virga::Error& error);
void draw(std::span<const virga::Vec2> positions, std::span<const std::uint32_t> colors);

void readme() {
  // SNIPPET README.md: sparks.toml
}

void getting_started() {
  // SNIPPET getting-started.md: sparks.toml
}

void threads() {
  // SNIPPET playing.md: make_thread_pool
}

void play_sound(std::string_view name, virga::Vec3 position);
void add_quad(float x, float y, float width, const virga::Image& texture, virga::Blend blend);

void playing(virga::World& world) {
  // SNIPPET playing.md: play_sound
  // SNIPPET playing.md: add_quad
}

struct Atlas {
  unsigned gl_name;
  int width, height;
};
struct Assets {
  const Atlas* find(const std::string& path);
};
constexpr std::uint32_t kBehindActors = 1;
void draw_actors();

void lending(Assets& assets, const std::string& user_cache_folder) {
  // SNIPPET embedding.md: HostTexture
  // SNIPPET embedding.md: folder_cache
  // SNIPPET embedding.md: draw_actors
}

struct Corner {
  float x, y, sway;
};

void materials(virga::World& world, virga::InstanceId pool, virga::liquid::Liquid* water,
               std::vector<Corner>& corners, std::vector<float>& sizes) {
  // SNIPPET materials.md: set_uniform
  // SNIPPET materials.md: set_attribute
  // SNIPPET surfaces.md: set_attribute
}

void hosts(SDL_Renderer* sdl_renderer, sf::RenderTarget& window) {
  // SNIPPET own-renderer.md: sfml
}

void free_texture(std::uint64_t id);
void upload_vertices(std::span<const virga::plain::Vertex> vertices);
void bind(const virga::plain::Texture& texture);
void set_blend(virga::BlendFactor source, virga::BlendFactor destination);
void draw_indexed(std::span<const std::uint32_t> indices, std::size_t first_vertex);
void run(const virga::gl::Pass& pass);

void own_renderer(virga::World& world) {
  // SNIPPET own-renderer.md: plain::Builder
  // SNIPPET own-renderer.md: PassMaker
}

void importing(virga::World& world) {
  // SNIPPET import.md: open_effect
}

void from_ogre(Ogre::SceneNode* node) {
  // SNIPPET from-ogre.md: ogre::Stage
}

void readme_liquid(b2World& world) {
  // SNIPPET README.md: box2d_v2::Link
}

void from_liquidfun(b2World& world) {
  // SNIPPET from-liquidfun.md: Liquid::create
}

void liquid_alone(virga::Vec2 at, virga::liquid::GroupId group) {
  // SNIPPET liquid.md: add_tap
  // SNIPPET liquid.md: apply_impulse
}

void liquid_in_effects(virga::World& world) {
  // SNIPPET liquid-effects.md: set_host_ticks
}

// These pages go on from one that has named the namespace.
namespace later_pages {
using namespace virga::liquid;

void splash(b2Fixture* shape);
void fill_triangles(std::span<const virga::Vec2> corners);
void stroke(std::span<const virga::Vec2> loop);

void linking(Liquid& liquid, b2World& world) {
  // SNIPPET physics-engines.md: leaves room
}

void filtering(Liquid& liquid, b2World& world, b2Fixture* grate, b2Fixture* ghost,
               b2Fixture* player) {
  // SNIPPET physics-engines.md: Treatment
  // SNIPPET physics-engines.md: set_hooks
}

void tracing(Liquid& pool) {
  // SNIPPET surfaces.md: Tracer
}

}  // namespace later_pages

// As much of Cocos2d-x 3 as the node uses.
namespace cocos2d {

struct Mat4 {
  float m[16];
  Mat4 operator*(const Mat4& other) const;
};
struct Camera {
  static const Camera* getVisitingCamera();
  const Mat4& getViewMatrix() const;
  const Mat4& getProjectionMatrix() const;
};
struct CustomCommand {
  void init(float order, const Mat4& transform, uint32_t flags);
  std::function<void()> func;
};
struct Renderer {
  void addCommand(CustomCommand* command);
};
struct Node {
  virtual void update(float dt);
  virtual void draw(Renderer* renderer, const Mat4& transform, uint32_t flags);
  void scheduleUpdate();
  float _globalZOrder;
};

}  // namespace cocos2d

// SNIPPET from-cocos.md: VirgaNode
