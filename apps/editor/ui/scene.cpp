#include "editor/ui/scene.hpp"

#include <GLES3/gl3.h>

#include <algorithm>
#include <utility>

#include "editor/ui/window.hpp"

namespace virga::editor {
namespace {

/// An edit this soon after another is taken to be part of a run of them.
constexpr double kEditingSeconds = 0.7;

}  // namespace

Picture::Picture() {
  glGenTextures(1, &name_);
  const std::uint8_t dark[] = {0x12, 0x14, 0x19, 0xff};
  assign(1, 1, dark);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Picture::Picture(const Image& image) : Picture() {
  assign(image.width, image.height, image.rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

Picture::~Picture() { glDeleteTextures(1, &name_); }

void Picture::assign(int width, int height, const std::uint8_t* rgba) {
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

Scene::Scene(gl::Loader loader) : painter_(std::move(loader)) {
  glGenFramebuffers(1, &target_);
  glGenFramebuffers(1, &source_);
  // It holds its background already, whatever blending has done to its alpha.
  glBindTexture(GL_TEXTURE_2D, picture_.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
}

Scene::~Scene() {
  glDeleteFramebuffers(1, &target_);
  glDeleteFramebuffers(1, &source_);
}

void Scene::bind(Vec2 size) {
  const auto width = static_cast<int>(size.x), height = static_cast<int>(size.y);
  if (std::exchange(size_, size) != size) picture_.assign(width, height, nullptr);
  glBindFramebuffer(GL_FRAMEBUFFER, target_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_.name(), 0);
  glViewport(0, 0, width, height);
}

void Scene::clear(Color own) {
  if (options.backdrop == Backdrop::Checker && !options.overdraw) {
    const auto side = static_cast<int>(px(12));
    const int columns = static_cast<int>(size_.x) / side + 1,
              rows = static_cast<int>(size_.y) / side + 1;
    std::vector<std::uint8_t> squares;
    for (int i = 0; i < columns * rows; ++i) {
      squares.insert(squares.end(), 3, (i % columns + i / columns) % 2 == 0 ? 0x38 : 0x4c);
      squares.push_back(0xff);
    }
    checker_.assign(columns, rows, squares.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source_);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           checker_.name(), 0);
    glBlitFramebuffer(0, 0, columns, rows, 0, 0, columns * side, rows * side, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    return;
  }
  const float plain = options.overdraw                      ? 0
                      : options.backdrop == Backdrop::White ? 1
                      : options.backdrop == Backdrop::Grey  ? 0.5f
                                                            : 0;
  const float share = options.backdrop == Backdrop::File && !options.overdraw ? own.a : 0;
  glClearColor(plain + own.r * share, plain + own.g * share, plain + own.b * share, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

bool Scene::draw(Project& project, const View& view) {
  const Camera camera = view.camera();
  const Drawn now{
      project.documents(), project.loads(), project.session.version(), options, camera.view,
      camera.projection,   view.size};
  const Drawn before = std::exchange(drawn_, now);
  if (now == before) return false;
  const bool resized = size_ != view.size;
  bind(view.size);
  const bool is_new = now.document != before.document;
  if (now.load != before.load) edited_at_ = Window::now();
  if (is_new || project.file_changes() != file_changes_) {
    file_changes_ = project.file_changes();
    // Files may have changed, but built-in textures never do.
    std::erase_if(thumbnails_, [](const auto& it) {
      return std::ranges::count(schema::builtin_textures(), it.first) == 0;
    });
  }
  apps::Stage* stage = project.session.stage();
  // What has failed is tried again only once something that matters has changed.
  if (is_new || now.load != before.load || now.options != before.options) error_.reset();
  gl::Renderer* renderer = nullptr;
  if (stage != nullptr && !error_) {
    const auto chosen =
        painter_.choose(project, options.backend, Window::now() < edited_at_ + kEditingSeconds);
    if (chosen) renderer = *chosen;
    if (!chosen) error_ = chosen.error();
  }
  if (error_ && !resized && !is_new) return false;
  clear(stage != nullptr ? stage->info().preview.background : Color{0, 0, 0, 0});
  if (renderer == nullptr) return true;
  const Status status =
      renderer->draw(stage->world, camera,
                     {.selection = {.mask = Session::kShown},
                      .overdraw = options.overdraw ? std::optional(kOverdraw) : std::nullopt});
  if (!status) error_ = status.error();
  return true;
}

std::vector<LayerCost> Scene::measure(Session& session, const View& view) {
  apps::Stage* stage = session.stage();
  gl::Renderer* const renderer = painter_.own();
  if (stage == nullptr || renderer == nullptr || error_) return {};
  const auto placements = renderer->placements(stage->world, stage->effect);
  if (!placements) return {};
  bind(size_);
  if (!renderer->prepare(stage->world)) return {};
  std::vector<LayerCost> costs;
  for (const LayerInfo& layer : stage->info().layers) {
    LayerCost cost{.placement = (*placements)[costs.size()]};
    const Selection alone{.mask = Session::kAlone};
    session.single_out(layer.name);
    glFinish();
    const double start = Window::now();
    renderer->draw(stage->world, view.camera(), {.selection = alone});
    glFinish();
    cost.milliseconds = 1000 * (Window::now() - start);
    if (layer.type == LayerType::Particles) {
      cost.count = 0;
      for (const Batch& batch : stage->world.draw_list(apps::all_seeing_camera(), alone).batches) {
        *cost.count += stage->world.evaluate(batch).count;
      }
    } else if (const auto liquid = stage->world.liquid(stage->instance, layer.name)) {
      cost.count = (*liquid)->count();
    }
    costs.push_back(cost);
  }
  session.single_out({});
  drawn_.size = {};
  return costs;
}

const Picture* Scene::thumbnail(const std::string& texture, const Effect& effect) {
  if (const auto found = thumbnails_.find(texture); found != thumbnails_.end())
    return &found->second;
  if (std::exchange(thumbnail_frame_, ImGui::GetFrameCount()) == ImGui::GetFrameCount())
    return nullptr;
  const Value sprite = Value::table({{"type", "sprite"}, {"texture", texture}});
  Result<apps::Stage> stage = apps::Stage::create(
      {Value::table({{"layer", Value::list({sprite})}}), effect.path, effect.images});
  const Image missing{1, 1, {0, 0, 0, 0}};
  const Image& image = stage ? stage->world.draw_list({}).batches[0].texture() : missing;
  return &thumbnails_.try_emplace(texture, image).first->second;
}

}  // namespace virga::editor
