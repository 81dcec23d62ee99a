// What a file from a stranger cannot do.
#include <set>

#include "base/folders.hpp"
#include "input/scratch.hpp"
#include "virga/import.hpp"
#include "world/shelf.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A way to name a file at @, and a file that would do.
struct Mention {
  std::string text, extension, bytes;
};

std::vector<Mention> mentions() {
  const std::string image = flat_tga(2, 2), shader = "void main() {}";
  const std::string mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const std::string material = layer("material = 'm'") + "[material.m]\n";
  return {
      {layer("texture = '@'"), ".tga", image},
      {layer("light = {}\nnormal_map = { image = '@' }"), ".tga", image},
      {layer("shape = { type = 'image', image = '@' }"), ".tga", image},
      {layer("") + affector("color_over_life", "image = '@'"), ".tga", image},
      {"[[layer]]\ntype = 'clouds'\nstyle = 'classic'\ntextures = ['@', '@', '@']", ".tga", image},
      {"[[layer]]\ntype = 'liquid'\nmask = [{ size = 1, image = '@' }]", ".tga", image},
      {material + "fragment_source = 'void main() {}'\ntextures.u_texture = '@'", ".tga", image},
      {layer("mesh.model = '@'"), ".obj", mesh},
      {layer("shape = { type = 'mesh', model = '@' }"), ".obj", mesh},
      {material + "fragment = '@'", ".glsl", shader},
      {material + "vertex = '@'", ".glsl", shader},
      {plays("@"), ".toml", layer("")},
  };
}

/// `mod` holds the stranger's files. `mod2`, whose name starts the same, does not.
class Stranger : public testing::Test {
 protected:
  Stranger() {
    for (const Mention& mention : mentions()) {
      disk_.write("mod2/secret" + mention.extension, mention.bytes);
      disk_.write("mod/Art/Own é" + mention.extension, mention.bytes);
    }
    for (const std::string extension : {".tga", ".obj", ".glsl", ".toml"}) {
      disk_.link("mod/out" + extension, "../mod2/secret" + extension);
      disk_.link("mod/in" + extension, "Art/Own é" + extension);
    }
    disk_.link("mod/door", "../mod2");
  }

  /// Tidies each path first, as Windows and many archives do.
  FileReader reader() {
    return [this](const std::string& path) {
      Result<std::string> bytes = read_file(std::filesystem::path(path).lexically_normal());
      if (bytes) read_.insert(std::filesystem::weakly_canonical(path).parent_path().filename());
      return bytes;
    };
  }

  std::string load(const std::string& text, const std::string& allowed = {}) {
    World world({.reader = reader()});
    if (!allowed.empty()) world.allow_folder(disk_.path(allowed));
    const Result<EffectId> id = world.load(disk_.write("mod/fx.toml", text));
    return id ? "loaded" : id.error().text();
  }

  Scratch disk_;
  std::set<std::string> read_;  ///< The folders of the files that were read.
};

TEST_F(Stranger, ReadsNothingOutsideItsFolderByAnyKeyOrPath) {
  for (const Mention& mention : mentions()) {
    for (const std::string& stem : std::vector<std::string>{
             "../mod2/secret", "..\\mod2\\secret", "Art/../../mod2/secret", "out", "OUT",
             "door/secret", "door/../mod2/secret", "none/../door/secret", "../mod2/missing",
             disk_.path("mod2/secret")}) {
      const std::string text = replaced(mention.text, "@", stem + mention.extension);
      EXPECT_THAT(load(text), HasSubstr("outside the effect's folder")) << text;
      disk_.write("mod/inner.toml", text);
      EXPECT_THAT(load(plays("inner.toml")), HasSubstr("outside the effect's folder")) << text;
    }
  }
  EXPECT_THAT(load(layer(R"(texture = "../mod2/secret.tga\u0000/../../mod/in.tga")")),
              HasSubstr("zero byte"));
  EXPECT_THAT(read_, testing::ElementsAre("mod"));
}

TEST_F(Stranger, ReadsItsOwnFilesHoweverTheyAreSpeltAndThoseThatAreAllowed) {
  for (const Mention& mention : mentions()) {
    const auto naming = [&](const std::string& stem) {
      return replaced(mention.text, "@", stem + mention.extension);
    };
    for (const char* stem : {"Art/Own é", "art\\OWN é", "./Art/../in", "../mod/in"}) {
      EXPECT_EQ(load(naming(stem)), "loaded") << naming(stem);
    }
    EXPECT_EQ(load(naming("../mod2/secret"), "mod2"), "loaded");
    EXPECT_EQ(load(naming("../MOD2/secret"), "mod2"), "loaded");
    EXPECT_EQ(load(naming("out"), "mod/door/"), "loaded");
  }
  // An inner file may use all of the outermost one's folder.
  disk_.write("mod/Art/inner.toml", layer("texture = '../in.tga'"));
  EXPECT_EQ(load(plays("Art/inner.toml")), "loaded");
}

TEST(StrangersPath, NeverClimbsOutOfAReadersOwnRoot) {
  const std::string here = std::filesystem::current_path().filename();
  for (const auto& [file, texture] : {std::pair<std::string, std::string>{"/fx.toml", "../a.tga"},
                                      {"fx.toml", "../" + here + "/a.tga"}}) {
    Shelf shelf(std::map<std::string, std::string>{{file, layer("texture = '" + texture + "'")}});
    EXPECT_THAT(shelf.world.load(file).error().message, HasSubstr("outside the effect's folder"));
  }
}

TEST_F(Stranger, AsksTheHostForNoTextureOutsideItsFolder) {
  std::vector<std::string> asked;
  World world({.textures = [&](const std::string& path) {
    asked.push_back(path);
    return HostTexture{1, 1, 1};
  }});
  EXPECT_FALSE(world.load(disk_.write("mod/fx.toml", layer("texture = '../mod2/secret.tga'"))));
  EXPECT_TRUE(world.load(disk_.write("mod/fx.toml", layer("texture = 'lent.png'"))));
  EXPECT_THAT(asked, testing::ElementsAre(disk_.path("mod/lent.png")));
}

TEST_F(Stranger, ImportsNoTextureOutsideItsFolder) {
  const std::pair<std::string, std::string> files[] = {
      {"mod/a.plist",
       "<plist><dict><key>maxParticles</key><real>9</real><key>particleLifespan</key><real>1</real>"
       "<key>textureFileName</key><string>@</string></dict></plist>"},
      {"mod/a.pex",
       "<particleEmitterConfig><maxParticles value='9'/><particleLifeSpan value='1'/>"
       "<texture name='@'/></particleEmitterConfig>"},
      {"mod/a.particle",
       "material M\n{\ntechnique\n{\npass\n{\ntexture_unit\n{\ntexture @\n}\n}\n}\n}\n"
       "particle_system S\n{\nmaterial M\nemitter Point\n{\n}\n}\n"}};
  for (const auto& [name, text] : files) {
    const auto has_image = [&, &name = name, &text = text](const std::string& texture,
                                                           std::vector<std::string> resources) {
      const Effect effect =
          must(open_effect(disk_.write(name, replaced(text, "@", texture)),
                           {.resources = std::move(resources), .reader = reader()}));
      return std::ranges::any_of(effect.images, [](const auto& i) { return i.second.width == 2; });
    };
    read_.clear();
    for (const char* texture : {"../mod2/secret.tga", "out.tga", "OUT.tga", "door/secret.tga"}) {
      EXPECT_FALSE(has_image(texture, {})) << name << texture;
    }
    EXPECT_THAT(read_, testing::ElementsAre("mod"));
    EXPECT_TRUE(has_image("C:\\art\\IN.TGA", {})) << name;
    EXPECT_TRUE(has_image("out.tga", {disk_.path("mod2")})) << name;
  }
}

TEST_F(Stranger, MakesTheCommandWriteOnlyIntoTheOutputFolder) {
  const auto import = [&](const std::string& texture, const std::string& options) {
    disk_.write("mod/fx.toml", layer("name = '../../name'\ntexture = '" + texture + "'"));
    return std::system(("cd " + disk_.path("") + " && " VIRGA_TOOL " import mod/fx.toml --force " +
                        "-o deep/out/fx.toml " + options + " >/dev/null 2>&1")
                           .c_str());
  };
  std::filesystem::create_directories(disk_.path("deep/out"));
  disk_.link("deep/out/secret.png", "../planted.png");
  EXPECT_NE(import("../mod2/secret.tga", ""), 0);
  EXPECT_EQ(import("../mod2/secret.tga", "--resources mod2"), 0);
  EXPECT_EQ(import("..\\mod\\art\\own é.TGA", ""), 0);
  std::vector<std::string> written;
  for (const auto& file : std::filesystem::recursive_directory_iterator(disk_.path("deep"))) {
    written.push_back(file.path().lexically_relative(disk_.path("deep")));
  }
  EXPECT_THAT(written, testing::UnorderedElementsAre("out", "out/fx.toml", "out/secret.png",
                                                     "out/secret-2.png", "out/own é.png"));
}

TEST_F(Stranger, PlantsNoShaderThroughALinkOrUnderAHiddenName) {
  std::filesystem::create_directories(disk_.path("out"));
  disk_.link("out/linked", "../mod2");
  for (const std::string name : {"linked/a.glsl", ".hidden/a.glsl", "plain/a.glsl"}) {
    disk_.write("mod/" + name, "void main() {}");
    disk_.write("mod/fx.toml", "material.m.fragment = '" + name + "'" + layer("material = 'm'"));
    const std::string command = "cd " + disk_.path("") +
                                " && " VIRGA_TOOL
                                " import mod/fx.toml -o out/fx.toml >/dev/null 2>&1";
    EXPECT_EQ(std::system(command.c_str()) == 0, name.starts_with("plain")) << name;
    EXPECT_EQ(std::filesystem::exists(disk_.path("out/" + name)), name.starts_with("plain"))
        << name;
  }
}

TEST(Steps, OfAPathHaveNoDetoursAndNeverLeaveTheRoot) {
  EXPECT_THAT(steps_of("a//./b/../../../c/"), testing::ElementsAre("..", "c"));
  EXPECT_THAT(steps_of("/a/../../b"), testing::ElementsAre("", "b"));
}

/// The shaders of every layer, or the reason that there are none.
std::string shaders_of(const std::string& text) {
  const Result<Effect> effect = parse_effect(text, "payload();\n#payload.toml");
  if (!effect) return "refused";
  World world;
  const Result<EffectId> id = world.load(*effect);
  if (!id) return "refused";
  std::string all;
  for (std::uint32_t i = 0; i < world.info(*id)->layers.size(); ++i) {
    const gl::ShaderSource source = must(gl::shader_source(world, *id, i));
    all += source.vertex + source.fragment;
  }
  return all;
}

TEST(StrangersText, NeverReachesAShader) {
  const std::string shaded =
      "[material.m]\nfragment_source = 'uniform float plain; void main() {}'\n" +
      layer("rate = 1\nmaterial = 'm'");
  const std::vector<std::string> places{
      layer("name = \"@\"\nrate = 1"),
      layer("name = \"@\"") + layer("parent = { layer = \"@\", on = 'path' }\nrate = 1"),
      "params.\"@\" = 1" + layer("speed = \"@\""),
      "vars.\"@\" = 'random()'" + layer("speed = \"@\""),
      "params.plain = 1" + layer("speed = \"1 + @\""),
      "[[collider]]\nname = \"@\"\nshape.type = 'plane'" + layer("") + affector("collide", ""),
      "[substance.\"@\"]\n[[layer]]\ntype = 'liquid'\nname = \"@\"\npool = \"@\"",
      "[[layer]]\ntype = 'sprite'\nname = \"@\"\n[[layer]]\ntype = 'clouds'\nname = \"@\"",
      replaced(replaced(shaded, ".m]", ".\"@\"]"), "'m'", "\"@\""),
      replaced(shaded, "[material.m]", "[material.m]\nuniforms.\"@\" = 1"),
      replaced(replaced(shaded, "uniform", "in"), "[material.m]",
               "[material.m]\nattributes.\"@\" = 1"),
      replaced(replaced(shaded, "float", "sampler2D"), "[material.m]",
               "[material.m]\ntextures.\"@\" = 'soft'"),
  };
  for (const std::string& place : places) {
    EXPECT_NE(shaders_of(replaced(place, "@", "plain")), "refused") << place;
    for (const char* text : {"x; payload();", "*/ payload(); /*", "\\npayload();//",
                             "x\\\\\\n#define payload", "x\\u0000payload"}) {
      EXPECT_THAT(shaders_of(replaced(place, "@", text)), Not(HasSubstr("payload"))) << place;
    }
  }
}

}  // namespace
}  // namespace virga::test
