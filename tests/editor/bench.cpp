// How long an edit takes until its frame is drawn, in the processor time of all threads.
// Run it with MESA_SHADER_CACHE_DISABLE=true, or a second run finds its shaders compiled.
#include <fmt/core.h>

#include <ctime>
#include <functional>

#include "common/canvas.hpp"
#include "common/framing.hpp"
#include "editor/model/painter.hpp"
#include "editor/model/starters.hpp"

namespace virga::editor {
namespace {

void time_edits(const std::string& file, gl::Backend backend) {
  apps::Canvas canvas = *apps::Canvas::create(640, 600);
  Painter painter(canvas.loader());
  Project project({}, {}, 1);
  Document& document = project.document;
  project.replace(*Document::start_from(file));
  project.sync(true);
  apps::Stage& stage = *project.session.stage();
  const Camera camera =
      apps::frame_effect(*document.effect(), stage.info(), 640 / 600.0f)->camera();
  project.session.playing = false;
  project.session.seek(2);

  const auto time = [&](std::string_view what, const std::function<void()>& edit) {
    const std::size_t programs = painter.programs();
    const std::clock_t start = std::clock();
    edit();
    project.sync(true);
    project.session.update(0, 1e3);
    canvas.clear({0, 0, 0, 1});
    (*painter.choose(project, backend, true))->draw(stage.world, camera);
    canvas.finish();
    fmt::print("  {:<22}{:>8.1f} ms{:>4} compiled\n", what,
               1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
               painter.programs() - programs);
  };
  const schema::Key& layers = *schema::effect().find("layer");
  const schema::Key& affectors = *layers.tables[0].find("affector");
  const Path layer = Path() / "layer" / (document.effect()->root.find("layer")->items().size() - 1);
  time("opening", [] {});
  time("no edit", [] {});
  time("the first edit", [&] { document.set(layer / "spread", 20); });
  time("a number", [&] { document.set(layer / "spread", 33); });
  for (const char* type : {"spin", "wander", "turbulence"}) {
    const schema::Table& table = *declaration(affectors, Value::table({{"type", type}}));
    time(fmt::format("adding {}", type),
         [&] { document.append(layer / "affector", starter_table(affectors, table, {})); });
  }
  time("adding a layer",
       [&] { document.append(layer.parent(), starter_table(layers, layers.tables[0], {})); });
}

}  // namespace
}  // namespace virga::editor

int main() {
  for (const virga::gl::Backend backend : {virga::gl::Backend::Auto, virga::gl::Backend::Gpu}) {
    fmt::print("campfire, --backend {}\n", backend == virga::gl::Backend::Auto ? "auto" : "gpu");
    virga::editor::time_edits(VIRGA_SOURCE_DIR "/effects/campfire.toml", backend);
  }
}
