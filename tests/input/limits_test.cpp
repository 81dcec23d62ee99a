// Each limit of docs/limits.md, passed by far, in a process with little memory and time.
#include <sys/resource.h>
#include <unistd.h>

#include <functional>

#include "input/scratch.hpp"
#include "virga/import.hpp"
#include "world/shelf.hpp"

namespace virga::test {
namespace {

struct Excess {
  std::string name;
  std::function<std::string()> attempt;  ///< Returns the message.
  std::string key, limit;                ///< That must be in it.
  rlim_t mebibytes = 256;
};

using Files = std::map<std::string, std::string>;

/// Opens and loads `path`. Returns the error, or else the warnings.
std::string refusal_of(const std::string& path, const Files& files) {
  Shelf shelf(files);
  const FileReader reader = [&](const std::string& file) -> Result<std::string> {
    return files.contains(file) ? Result<std::string>(files.at(file)) : Error{"no such file"};
  };
  const Result<Effect> effect = open_effect(path, reader);
  if (!effect) return effect.error().text();
  const Result<EffectId> id = shelf.world.load(*effect);
  return !id ? id.error().text() : shelf.log.empty() ? "accepted" : shelf.log[0];
}

std::string refusal(const std::string& toml, Files files = {}) {
  files["fx.toml"] = toml;
  return refusal_of("fx.toml", files);
}

/// With each # replaced by the number of its copy.
std::string numbered(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    all += replaced(replaced(text, "#+", std::to_string(i + 1)), "#", std::to_string(i));
  }
  return all;
}

std::string liquid_with(const std::string& keys) { return "[[layer]]\ntype = 'liquid'\n" + keys; }

std::string material_with(const std::string& glsl, const std::string& keys = "") {
  return "[material.m]\nfragment_source = '" + glsl + " void main() {}'\n" + keys +
         layer("material = 'm'");
}

std::string triangles(std::size_t count) {
  return "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + repeated("f 1 2 3\n", count);
}

std::string mesh_refusal(const std::string& obj) {
  return refusal(layer("mesh.model = 'a.obj'"), {{"a.obj", obj}});
}

/// Of 200 uses of one file.
std::string crowd_refusal(const std::string& inner, Files files = {}) {
  files["a.toml"] = inner;
  return refusal(repeated(plays("a.toml"), 200), files);
}

std::string plist_refusal(const std::string& key, const std::string& value) {
  return refusal_of("a.plist",
                    {{"a.plist", "<plist><dict><key>maxParticles</key><real>1</real><key>" + key +
                                     "</key><string>" + value + "</string></dict></plist>"}});
}

std::string ogre_refusal(const std::string& body, const std::string& before = "") {
  return refusal_of("a.particle",
                    {{"a.particle", before + "particle_system S\n{\n" + body + "\n}"}});
}

std::string emitter_refusal(const std::string& line) {
  return ogre_refusal("emitter Point\n{\n" + line + "\n}");
}

template <class Call>
std::string call_refusal(const std::string& toml, const Call& call) {
  Scene scene(toml);
  const auto result = call(scene.world, scene.id);
  return result ? "accepted" : result.error().text();
}

template <class Call>
std::string liquid_refusal(const Call& call) {
  liquid::Liquid pool = must(liquid::Liquid::create());
  const auto result = call(pool);
  return result ? "accepted" : result.error().text();
}

// clang-format off
std::vector<Excess> excesses() {
  using liquid::Liquid;
  return {
  {"FileOnDisk", [] {
     const Scratch disk;
     std::filesystem::resize_file(disk.write("a.toml", ""), std::uintmax_t{1} << 33);
     return World().load(disk.path("a.toml")).error().text(); }, "a.toml", "256 MiB"},
  {"File", [] { return refusal(repeated("# filler\n", 200000)); }, "fx.toml", "1 MiB"},
  {"NestedKeys", [] { return refusal(repeated("a.", 200000) + "a = 1"); }, "keys", "32"},
  {"NestedValues", [] { return refusal(layer("size = " + repeated("[", 100) + repeated("]", 100))); }, "values", "32"},
  {"NestedValuesWithoutEnd", [] { return refusal(layer("size = " + repeated("[", 900000))); }, "nest", "32"},
  {"List", [] { return refusal(repeated(layer(""), 30000)); }, "'layer'", "256"},
  {"Names", [] { return refusal("[vars]\n" + numbered("v# = 1\n", 80000) + layer("")); }, "'vars'", "256"},
  {"Name", [] { return refusal(layer("name = '" + repeated("n", 900000) + "'")); }, "'name'", "255"},
  {"Key", [] { return refusal("params." + repeated("n", 900000) + " = 1" + layer("")); }, "'nnn", "255"},
  {"Path", [] { return refusal(plays(repeated("./", 400000) + "a.toml")); }, "'path'", "4096"},
  {"Number", [] { return refusal(layer("speed = 1e300")); }, "'speed'", "1e+30"},
  {"NestedExpression", [] { return refusal(layer("speed = '" + repeated("-", 900000) + "1'")); }, "'speed'", "64"},
  {"NestedVars", [] { return refusal(layer("speed = 'v0'\n" + numbered("vars.v# = 'v#+'\n", 200))); }, "of vars", "32"},
  {"Operations", [] { return refusal(layer("speed = '" + repeated("noise(vec3(random())) + ", 2000) + "1'")); }, "'speed'", "50000"},
  {"Particles", [] { return refusal(layer("rate = 1e12")); }, "'rate'", "16777216"},
  {"Burst", [] { return refusal(layer("bursts = [{ count = 1e9 }]")); }, "'count'", "16777216"},
  {"Life", [] { return refusal(layer("life = '1 / random()'")); }, "'life'", "3600"},
  {"Repeats", [] { return refusal(layer("life = 100\nrepeat = 0.001")); }, "'life'", "65536"},
  {"CountedRepeats", [] { return refusal(layer("rate = '2e4 + sin(time)'\nlife = 60\nrepeat = 0.001\nquota = 3000")); }, "'repeat'", "1024"},
  {"Schedule", [] { return refusal(layer("prewarm = 1e9")); }, "'prewarm'", "1000000"},
  {"Replay", [] { return refusal("duration = 1\nloop = true" + layer("rate = 1\nlife = 3600") + affector("jitter", "strength = 1")); }, "'life'", "4294967296"},
  {"Edges", [] { return refusal(repeated("[[collider]]\nshape = { type = 'chain', points = [" + numbered("[#, 0],", 250) + "] }\n", 100) +
                                layer("") + affector("collide", "")); }, "collide", "1024"},
  {"Ancestors", [] { return refusal(layer("name = 'p0'") + numbered(layer("name = 'p#+'\nparent = { layer = 'p#', on = 'path' }\nrate = 1"), 200)); }, "parent", "8"},
  {"Children", [] { return refusal(layer("name = 'p'\nrate = 1e5") + layer("parent = { layer = 'p', on = 'path' }\nrate = 1e5")); }, "'parent'", "16777216"},
  {"Spawns", [] { return refusal(layer("name = 'p'\nrate = 4e6") + affector("jitter", "strength = 1") +
                                 layer("parent = { layer = 'p', on = 'death' }\nbursts = [{ count = 1 }]")); }, "'parent'", "1048576"},
  {"Image", [] { return refusal(layer("texture = 'a.tga'"), {{"a.tga", flat_tga(30000, 1)}}); }, "'texture'", "8192"},
  {"MeshFile", [] { return mesh_refusal(repeated(repeated("v 0 0 0\n", 1000), 2200)); }, "a.obj", "16 MiB"},
  {"Triangles", [] { return mesh_refusal(triangles(1000000)); }, "a.obj", "32768"},
  {"Corners", [] { return mesh_refusal("v 0 0 0\nf" + repeated(" 1", 100000)); }, "a.obj:2", "1024"},
  {"Shader", [] { return refusal("[material.m]\nfragment = 'a.glsl'" + layer(""), {{"a.glsl", repeated(" ", 2 << 20)}}); }, "a.glsl", "1 MiB"},
  {"ShaderInputs", [] { return refusal(material_with(numbered("in float a#; ", 50000))); }, "'a64'", "64"},
  {"Samplers", [] { return refusal(material_with("", numbered("textures.t# = 'soft'\n", 200))); }, "'textures'", "8"},
  {"Attributes", [] { return refusal(material_with("", numbered("attributes.a# = 1\n", 200))); }, "attributes", "16"},
  {"Uniform", [] { return call_refusal(material_with("uniform float u[9999];"), [](World& w, InstanceId id) {
     return w.set_uniform(id, "u", std::vector<float>(9999)); }); }, "'u'", "1024"},
  {"NestedFiles", [] {
     Files files;
     for (int i = 0; i < 99; ++i) files[std::to_string(i)] = plays(std::to_string(i + 1));
     return refusal(plays("0"), files); }, "'path'", "8"},
  {"AllFiles", [] { return crowd_refusal(repeated(plays("b.toml"), 200), {{"b.toml", layer("")}}); }, "'path'", "256"},
  {"AllLayers", [] { return crowd_refusal(repeated(layer(""), 200)); }, "'path'", "1024"},
  {"AllBytes", [] { return crowd_refusal(layer("texture = 'a.tga'"), {{"a.tga", flat_tga(1, 1) + std::string(30 << 20, ' ')}}); }, "'texture'", "512 MiB"},
  {"AllText", [] { return crowd_refusal(repeated("# filler\n", 100000) + layer("")); }, "'path'", "8 MiB"},
  {"AllExpressions", [] { return crowd_refusal("vars.v = '1" + repeated(" + 1", 5000) + "'" + layer("speed = 'v'\nsize = 'v'")); }, "'v'", "2 MiB"},
  {"AllBrackets", [] { return crowd_refusal(layer("speed = '1" + repeated(" + noise(position)", 2000) + "'")); }, "'speed'", "65536"},
  {"AllOperations", [] { return crowd_refusal(layer("speed = '1" + repeated(" + noise(vec3(random()))", 100) + "'")); }, "'layer'", "operations"},
  {"AllPixels", [] { return crowd_refusal(repeated(layer("") + affector("color_over_life", "image = 'a.tga'"), 5), {{"a.tga", flat_tga(2048, 2048)}}); }, "'image'", "268435456"},
  {"AllTriangles", [] { return crowd_refusal(layer("mesh.model = 'a.obj'"), {{"a.obj", triangles(32000)}}); }, "'model'", "4194304"},
  {"AllMasks", [] { return refusal(liquid_with("spacing = 1\nmask = [" + repeated("{ size = 4096 },", 250) + "]")); }, "'size'", "268435456", 512},
  {"Fill", [] { return refusal(liquid_with("fill = [{ shape = { type = 'box', size = 1e4 } }]")); }, "'shape'", "16777216"},
  {"Mask", [] { return refusal(liquid_with("mask = [{ size = 1e4 }]")); }, "'size'", "67108864"},
  {"Tap", [] { return refusal(liquid_with("tap = [{ rate = 1e7 }]")); }, "'rate'", "4096"},
  {"Reach", [] { return refusal(liquid_with("tap = [{ rate = 1, position = [1e12, 0] }]")); }, "'position'", "1000000000"},
  {"Substances", [] { return refusal(numbered("[substance.s#]\n", 200) + liquid_with("")); }, "substance", "51"},
  {"BurstCall", [] { return call_refusal(layer(""), [](World& w, InstanceId id) { return w.burst(id, ~0u); }); }, "burst", "16777216"},
  {"ParamCall", [] { return call_refusal("params.k = 1" + layer("rate = 'k'"), [](World& w, InstanceId id) { return w.set(id, "k", 1e20f); }); }, "'k'", "16777216"},
  {"Time", [] { return call_refusal(layer(""), [](World& w, InstanceId id) { return w.seek(id, 1e300); }); }, "time", "1000000000"},
  {"Position", [] { return call_refusal(layer(""), [](World& w, InstanceId id) { return w.move(id, {{1e30f}}); }); }, "'position'", "1e15"},
  {"LiquidTime", [] { return call_refusal(liquid_with(""), [](World& w, InstanceId) { return w.advance(1e8); }); }, "time step", "3600"},
  {"LiquidPace", [] { return call_refusal(liquid_with(""), [](World& w, InstanceId id) { return w.set_time_scale(id, 1e8); }); }, "time scale", "1000"},
  {"FillCall", [] { return liquid_refusal([](Liquid& l) { return l.fill(liquid::Circle{{}, 1e5f}); }); }, "'shape'", "16777216"},
  {"PointsCall", [] { return liquid_refusal([](Liquid& l) { return l.add_solid(liquid::Chain{std::vector<Vec2>(1 << 21)}); }); }, "points", "1048576"},
  {"MaskCall", [] { return liquid_refusal([](Liquid& l) { return l.add_mask({{}, 1, 1 << 20, 1 << 20}); }); }, "mask", "268435456"},
  {"ImportedFile", [] { return refusal_of("a.pex", {{"a.pex", std::string(33 << 20, ' ')}}); }, "a.pex", "32 MiB"},
  {"ImportedNumber", [] { return plist_refusal("speed", "1e" + repeated("9", 1000000)); }, "speed", "1e+12"},
  {"ImportedLife", [] { return plist_refusal("particleLifespan", "1e9"); }, "particleLifespan", "3600"},
  {"Script", [] { return ogre_refusal(std::string(5 << 20, ' ')); }, "a.particle", "4 MiB"},
  {"ScriptLines", [] { return ogre_refusal(repeated("a\n", 1000000)); }, "lines", "250000"},
  {"ScriptNesting", [] { return ogre_refusal(repeated("a {", 1000000)); }, "nest", "32"},
  {"ScriptBlocks", [] { return ogre_refusal(repeated("emitter Point {}\n", 100000)); }, "blocks", "250"},
  {"ScriptExpansion", [] { return ogre_refusal("quota $v0", numbered("set $v# \"$v#+ $v#+ $v#+ $v#+\"\n", 30) + "set $v30 1\n"); }, "a.particle", "64 MiB"},
  {"ScriptRate", [] { return emitter_refusal("emission_rate 1e9"); }, "emission_rate", "16777216"},
  {"ScriptDuration", [] { return emitter_refusal("duration 1e9"); }, "duration", "250000"},
  };
}
// clang-format on

/// On top of what the process has, which is terabytes under a sanitizer.
void cap_process(rlim_t mebibytes) {
  constexpr rlim_t kSeconds = 30;
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * static_cast<rlim_t>(getpagesize()) + (mebibytes << 20);
  const rlimit memory{bytes, bytes}, time{kSeconds, kSeconds};
  const bool sanitized = bytes >> 40 != 0;
  if (setrlimit(RLIMIT_CPU, &time) != 0 || (!sanitized && setrlimit(RLIMIT_AS, &memory) != 0)) {
    std::abort();
  }
}

[[noreturn]] void attempt_capped(const Excess& excess) {
  cap_process(excess.mebibytes);
  const std::string message = excess.attempt();
  std::fputs(message.substr(0, 1000).c_str(), stderr);
  const auto has = [&](const std::string& part) { return message.find(part) != std::string::npos; };
  std::_Exit(has(excess.key) && has(excess.limit) && message.size() < 300 ? 0 : 1);
}

TEST(LimitsDeathTest, AreRefusedBrieflyByKeyAndLimitInLittleMemoryAndTime) {
  for (const Excess& excess : excesses()) {
    EXPECT_EXIT(attempt_capped(excess), testing::ExitedWithCode(0), "") << excess.name;
  }
}

TEST(Messages, StayShortWhateverTheText) {
  const std::string huge = repeated("é", 400000), word = repeated("w", 250);
  const std::string texts[] = {
      layer("blend = '@'"),
      layer("speed = '1 @'"),
      layer("texture = '@'"),
      layer("mesh.model = '@.obj'"),
      layer("material = '@'"),
      layer("shape.type = '@'"),
      layer("events = '@'"),
      layer("parent = { layer = '@', on = 'path' }"),
      layer("") + affector("collide", "colliders = '@'"),
      layer("'@' = 1"),
      "'@' = 1\n'@' = 2",
      "a = @",
      plays("@"),
      liquid_with("tap = [{ rate = 1, substance = '@' }]"),
      material_with("uniform @ @;"),
      material_with("", "textures.'@' = 'none'"),
      numbered("[substance." + word + "#]\n", 40) +
          liquid_with("drain = [{ substances = '@', shape.type = 'box' }]"),
      numbered("[[collider]]\nshape.type = 'box'\nname = '" + word + "#'\n", 40) + layer("") +
          affector("collide", "colliders = '@'"),
  };
  for (const std::string& text : texts) {
    for (const std::string& filler : {huge, word, repeated("w", 400000)}) {
      const std::string message = refusal(replaced(text, "@", filler));
      EXPECT_NE(message, "accepted") << text.substr(0, 99);
      EXPECT_LT(message.size(), 400u) << text.substr(0, 99);
    }
  }
}

}  // namespace
}  // namespace virga::test
