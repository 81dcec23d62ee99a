#include "fuzz/targets.hpp"

#include <cstdio>
#include <cstdlib>

#include "effect/mesh.hpp"
#include "expr/glsl.hpp"
#include "expr/kernel.hpp"
#include "expr/parser.hpp"
#include "liquid/archive.hpp"
#include "liquid/snapshot.hpp"
#include "support/trial.hpp"
#include "virga/gl.hpp"
#include "virga/import.hpp"

namespace virga::fuzz {
namespace {

void require(bool ok, const std::string& fault) {
  if (ok) return;
  std::fprintf(stderr, "fault: %s\n", fault.substr(0, 2000).c_str());
  std::abort();
}

/// Whether it succeeded. If not, its message must be of use.
template <class T>
bool passed(const Result<T>& result) {
  const std::string& message = result.error().message;
  require(result || (!message.empty() && message.size() < 1000), "a long message: " + message);
  return static_cast<bool>(result);
}

/// One world serves all, as its built-in textures are slow to make.
void load_and_play(const Effect& effect) {
  static World world({.reader = test::read_inner});
  static plain::Builder builder({.cloud_pixels = 64});
  const Result<EffectId> id = world.load(effect);
  if (!passed(id)) return;
  if (test::is_modest(*world.info(*id), effect)) {
    const std::string fault = test::try_out(world, *id, builder);
    require(fault.empty(), fault);
  }
  if (effect.root.find("material") != nullptr && !world.info(*id)->layers.empty())
    passed(gl::shader_source(world, *id, 0));
  (void)world.unload(*id);
}

void require_round_trip(const Effect& effect) {
  const Result<Effect> again = parse_effect(write_effect(effect));
  require(again && again->root == effect.root, "not read as written: " + again.error().message);
}

void effect_file(const std::string& bytes) {
  const Result<Effect> effect = parse_effect(bytes);
  if (!passed(effect)) return;
  require_round_trip(*effect);
  load_and_play(*effect);
}

class AnyName final : public expr::Scope {
 public:
  Result<expr::Vec> lookup(std::string_view name) override {
    if (name == "position" || name == "velocity") return expr::Vec(input(0), input(1), 1);
    return expr::Vec(input(name.size() % 2));
  }
  Result<expr::Expr> random() override { return assume(input(1), {0, 1}); }
  Result<expr::Expr> random_of(expr::Expr x) override { return fract(x); }

  expr::Graph graph;

 private:
  expr::Expr input(std::size_t index) {
    return {graph, graph.input(index == 0 ? 0 : 1, expr::Type::Real, expr::kAge)};
  }
};

void expression(const std::string& bytes) {
  AnyName names;
  const Result<expr::Vec> value = expr::parse(bytes, names);
  if (!passed(value)) return;
  const expr::Slice slice = expr::Slice::of(names.graph, std::array{(*value)[0].in(names.graph)});
  std::vector<double> numbers;
  std::vector<expr::Interval> ranges;
  (void)slice.evaluate(std::array{1e30, 0.0}, numbers);
  (void)slice.bound(std::array{expr::Interval{-1, 1e30}, expr::Interval{0, 1}}, ranges);
  (void)expr::Kernel::compile(slice, 1);
  constexpr std::string_view kNames[] = {"x", "y"};
  (void)expr::print_glsl(slice, kNames, std::span(kNames).first(1));
}

/// Any script that it asks for has the same bytes, and so imports itself.
void imported(const std::string& path, const std::string& bytes) {
  const OpenDef def{
      .reader = [&](const std::string& file) -> Result<std::string> {
        if (file == path || file.ends_with(".material")) return bytes;
        return std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 1, 2, 3, 4};
      },
      .lister = [](const std::string&, bool) { return std::vector<std::string>{"a.material"}; }};
  const Result<Effect> effect = open_effect(path, def);
  if (!passed(effect)) return;
  for (const Error& warning : effect->warnings) passed<int>(warning);
  require_round_trip(*effect);
  load_and_play(*effect);
}

void shader(const std::string& bytes) {
  for (const char* stage : {"fragment_source", "vertex_source"}) {
    Effect effect;
    effect.root.set("material", Value::table({{"m", Value::table({{stage, bytes}})}}));
    effect.root.set("layer", Value::list({Value::table({{"type", "sprite"}, {"material", "m"}})}));
    load_and_play(effect);
  }
}

void mesh(const std::string& bytes) {
  Result<effect::MeshMaker> maker = effect::parse_obj(bytes);
  if (!passed(maker)) return;
  const Mesh made = (*std::move(maker)).finish(bytes.size() % 2 == 0);
  (void)effect::neighbours_of(made);
  (void)effect::angles_round(made);
}

void snapshot(const std::string& bytes) {
  // The checksum is no guard against a stranger, so it is put right.
  liquid::Writer writer{bytes.substr(0, std::max<std::size_t>(bytes.size(), 8) - 8)};
  writer(liquid::checksum(writer.bytes));
  liquid::Liquid pool = *liquid::Liquid::create();
  if (!pool.restore(writer.bytes)) return;
  for (int i = 0; i < 2; ++i) pool.step();
  for (const Vec2 at : pool.positions()) require(std::isfinite(at.x + at.y), "a lost particle");
  (void)pool.measure();
  const Status again = pool.restore(pool.save());
  require(static_cast<bool>(again), again ? "" : again.error().message);
}

constexpr Target kTargets[] = {
    {"expression", expression},
    {"effect", effect_file},
    {"ogre", [](const std::string& bytes) { imported("a.particle", bytes); }},
    {"plist", [](const std::string& bytes) { imported("a.plist", bytes); }},
    {"pex", [](const std::string& bytes) { imported("a.pex", bytes); }},
    {"shader", shader},
    {"mesh", mesh},
    {"snapshot", snapshot},
};

}  // namespace

std::span<const Target> targets() { return kTargets; }

}  // namespace virga::fuzz
