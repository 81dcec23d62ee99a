// What Ogre cannot judge without a screen, or in the version that tests/oracle has.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "import/fixture.hpp"

namespace virga::import_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A semicolon ends a line.
Result<Effect> open_script(std::string text, Files files = {}, const OpenDef& def = {}) {
  files["fx/a.particle"] = std::move(text);
  for (auto& [name, bytes] : files) {
    if (name.ends_with(".particle") || name.ends_with(".material"))
      std::ranges::replace(bytes, ';', '\n');
  }
  return open_in(files, "fx/a.particle", def);
}

Effect system_of(const std::string& body, const Files& files = {}, const OpenDef& def = {}) {
  const Result<Effect> effect =
      open_script("particle_system A { quota 9999;" + body + " }", files, def);
  EXPECT_TRUE(effect) << effect.error().text();
  return effect ? *effect : Effect{};
}

// A system with a material whose one pass holds `pass`, and whose texture unit holds `unit`.
Effect painted(const std::string& pass, const std::string& unit = "texture dot.png",
               const std::string& body = "", Files files = {}) {
  files["fx/a.material"] = "material M { technique { pass { lighting off;" + pass +
                           "; texture_unit {" + unit + "} } } }";
  files.emplace("fx/dot.png", png(PngType::Rgba, {{10, 40, 20, 99}}));
  return system_of("material M; emitter Point { };" + body, files);
}

Value key_of(const Effect& effect, const char* key) {
  const Value* value = layer_of(effect).find(key);
  return value != nullptr ? *value : Value();
}

const Bytes& texels_of(const Effect& effect) {
  return effect.images.at(key_of(effect, "texture").text()).rgba;
}

TEST(OgreScript, ReadsEveryWayOfWritingOne) {
  const Effect plain = system_of("emitter Point { velocity 50 }");
  for (const char* text : {
           "A\r\n{\r\n\tquota 9999\r\n\temitter Point\r\n\t{\r\n\t\tvelocity 050\r\n\t}\r\n}\r\n",
           "\xef\xbb\xbfparticle_system \"A\"{quota 9999\remitter Point{velocity +50.0f}}",
           "/* { */ particle_system Fx/A // }; { quota 9999// }; emitter Point { velocity 9; "
           "velocity_min 50; velocity_max 5e1 } }",
           "import * from \"Base.particle\"; particle_system A:Base { set $v 50 }",
       }) {
    const Result<Effect> effect = open_script(
        text, {{"fx/base.particle",
                "abstract particle_system Base { quota 9999; emitter Point { velocity $v } }"}});
    ASSERT_TRUE(effect) << effect.error().text();
    EXPECT_EQ(write_effect(*effect), write_effect(plain)) << text;
    EXPECT_EQ(warnings_of(*effect), "");
  }
}

TEST(OgreScript, PicksASystemByName) {
  const std::string text =
      "particle_system One { emitter Box { } }; Two { emitter Box { } }; particle_system One { }";
  EXPECT_EQ(key_of(*open_script(text, {}, {.system = "Two"}), "name"), Value("Two"));
  EXPECT_THAT(warnings_of(*open_script(text)),
              AllOf(HasSubstr(":3: a second system is called 'One'"),
                    HasSubstr("only 'One' is used; --system picks one of the others: 'Two'")));
  EXPECT_THAT(open_script(text, {}, {.system = "two"}).error().text(),
              HasSubstr("did you mean 'Two'?"));
}

TEST(OgreScript, ErrorsNameTheLineAndTheCause) {
  std::string doubling = "set $v0 1;", nested = "A", crowded = "A {", many_lines;
  for (int i = 0; i <= 250000; ++i) many_lines += "a;";
  for (int i = 0; i < 30; ++i) {
    const std::string last = "$v" + std::to_string(i);
    doubling += "set $v" + std::to_string(i + 1) + " \"" + last + " " + last + " " +
                std::string(999, '1') + "\";";
  }
  for (int i = 0; i < 251; ++i) nested += "{ a", crowded += "emitter Point { }";
  const std::pair<std::string, const char*> cases[] = {
      {"", "a.particle: the script holds no particle system"},
      {"A; {; emitter Point; {; }", ":1: the block of 'A' has no closing '}'"},
      {"A { };}", ":2: this '}' closes no block"},
      {"A { }; /* ;", ":2: the comment has no closing"},
      {"A {;<<<<<<< mine;}", ":2: the script holds an unresolved merge conflict"},
      {"A {; quota 1,5 }", ":2: `quota` must be a finite number such as 1.5, not \"1,5\""},
      {"A { emitter Box {;; direction 0 1 } }", ":3: `direction` needs 3 numbers, but has 2"},
      {"A { emitter Box { time_to_live_max 4000 } }", "past the limit of 3600"},
      {"A {; billboard_type flat }", ":2: `billboard_type` must be point, oriented_common"},
      {"A {; quota $q }", ":2: the variable '$q' is not set"},
      {"particle_system A : B { }", ":1: the parent 'B' is not found"},
      {"particle_system A : B { } particle_system B : A { }", "go round in a circle"},
      {"system A { technique { } }", "ParticleUniverse"},
      {doubling + "A { quota $v30 }", "passes the limit of 64 MiB"},
      {many_lines, ":250001: the script has more than the limit of 250000 lines"},
      {nested, "deeper than the limit of 32"},
      {crowded + "}", "more than the limit of 250"},
      {std::string((4 << 20) + 1, ' '), "larger than the limit of 4 MiB"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(open_script(text).error().text(), HasSubstr(message));
}

TEST(OgreScript, ALimitOfTheEffectFormatIsReportedAtTheEmitter) {
  const Effect effect =
      system_of("emitter Point { duration 0.01; repeat_delay 0.01; time_to_live 3600 }");
  EXPECT_THAT(World().load(effect).error().text(), HasSubstr("a.particle:2: 'life' spans"));
}

TEST(OgreScript, NamesWhatItLeavesOut) {
  const std::pair<const char*, const char*> cases[] = {
      {"emitter Point { velocty 1 }",
       ":2: the attribute 'velocty' is unknown here, and is left out; did you mean 'velocity'?"},
      {"emitter Mesh { }", "the emitter type 'Mesh'"},
      {"affector Vortex { }", "the affector type 'Vortex'"},
      {"point_rendering on", "`point_rendering` is left out"},
      {"material Lost", "the material 'Lost' cannot be used: it is not found"},
      {"affector ColourImage { image lost.png }", "the image 'lost.png' cannot be used"},
      {"affector ColourInterpolator { } affector ColourFader { }", "the fader is left out"},
      {"emitter Point { emit_emitter b }", "no emitter is called 'b'"},
      {"emitter Point { emit_emitter b } emitter Point { name b; emit_emitter b }",
       "release copies more than 8 deep"},
  };
  for (const auto& [body, message] : cases) {
    const Effect effect = system_of(body);
    EXPECT_THAT(warnings_of(effect), HasSubstr(message));
    play_to(effect, 1);
  }
  EXPECT_THAT(
      warnings_of(painted("polygon_mode points; fragment_program_ref p { } texture_unit { texture "
                          "dot.png; scroll_anim 1 0 }")),
      AllOf(HasSubstr("a.material:2: `polygon_mode` is left out"),
            HasSubstr("'fragment_program_ref' is left out"), HasSubstr("`scroll_anim` is left out"),
            HasSubstr("texture units after the first")));
}

TEST(OgreVersions, OldConesCrowdTheirAxisAndOldBoxesLieOtherwise) {
  const auto mean_tilt = [](const std::string& more, const OpenDef& def) {
    const auto all = play_to(
        system_of("emitter Point { angle 90; emission_rate 4000;" + more + "}", {}, def), 60);
    double sum = 0;
    for (const Particle& p : all) sum += std::acos(std::min(p.velocity.x, 1.0f));
    return sum / static_cast<double>(all.size());
  };
  const OpenDef old{.ogre_version = {1, 9}};
  EXPECT_NEAR(mean_tilt("", {}), 1, 0.02);
  EXPECT_NEAR(mean_tilt("", old), std::numbers::pi / 4, 0.02);
  EXPECT_NEAR(mean_tilt("direction_position_reference -1 0 0 1", old), std::numbers::pi / 4, 0.02);
  const std::string box = "emitter Box { direction 1 0 0; width 1; height 2; depth 3 }";
  EXPECT_EQ(*key_of(system_of(box), "shape").find("size"), Value::list({3, 2, 1}));
  EXPECT_EQ(*key_of(system_of(box, {}, old), "shape").find("size"), Value::list({3, 1, 2}));
}

TEST(OgreVersions, BurstsRepeatAndAScaleRangeKeepsTheQuadsShape) {
  const Effect effect = system_of(
      "particle_height 50; emitter Point { duration -1; emission_rate 90; repeat_delay 2 } "
      "affector Scaler { scale_range 1 3 }");
  const auto seen = play(effect, {1, 119, 123});
  EXPECT_THAT(seen, ElementsAre(testing::SizeIs(90), testing::SizeIs(90), testing::SizeIs(180)));
  const auto [least, most] =
      std::ranges::minmax(seen[2], {}, [](const Particle& p) { return p.size.x; });
  EXPECT_NEAR(least.size.x, 105, 5);
  EXPECT_NEAR(most.size.x, 295, 5);
  EXPECT_FLOAT_EQ(most.size.x, 2 * most.size.y);
}

TEST(OgreLook, BillboardsFaceAndTurnAsTheyShould) {
  const auto with = [](const std::string& body) { return system_of("emitter Point { };" + body); };
  EXPECT_EQ(key_of(with("billboard_type oriented_self"), "facing"), Value("velocity"));
  EXPECT_EQ(key_of(with("billboard_type oriented_common"), "axis"), Value::list({0, 0, 1}));
  EXPECT_EQ(key_of(with("billboard_type perpendicular_common"), "facing"), Value("perpendicular"));
  const Effect across =
      with("billboard_type perpendicular_self; common_up_vector 1 0 0; billboard_origin top_left");
  EXPECT_EQ(key_of(across, "facing"), Value("perpendicular_velocity"));
  EXPECT_EQ(key_of(across, "up"), Value::list({1, 0, 0}));
  EXPECT_EQ(key_of(across, "origin"), Value::list({0, 1}));
  for (const auto& [type, sign] : {std::pair("texcoord", 1), std::pair("vertex", -1)}) {
    const Particle p = play_to(with("affector Rotator { rotation_speed_range_start 30; "
                                    "rotation_speed_range_end 30 } billboard_rotation_type " +
                                    std::string(type)),
                               60)
                           .at(0);
    EXPECT_NEAR(p.rotation, static_cast<float>(sign) * 30 * p.age, 1e-3);
  }
}

TEST(OgreLook, BlendsIgnoreAlphaWhereOgreDoes) {
  const Effect added = painted("scene_blend add");
  EXPECT_EQ(key_of(added, "blend"), Value("add"));
  EXPECT_THAT(texels_of(added), ElementsAre(10, 40, 20, 255));
  EXPECT_EQ(
      key_of(painted("scene_blend add", "texture dot.png", "affector ColourFader { alpha -1 }"),
             "blend"),
      Value::list({"one", "one"}));
  EXPECT_THAT(texels_of(painted("scene_blend alpha_blend")), ElementsAre(10, 40, 20, 99));
  EXPECT_EQ(key_of(painted("scene_blend dest_colour one_minus_src_alpha"), "blend"),
            Value::list({"dst_color", "one_minus_src_alpha"}));
  EXPECT_EQ(key_of(painted(""), "sort"), Value("depth"));
  EXPECT_THAT(write_effect(painted("alpha_rejection greater 128")),
              HasSubstr("if (!(out_color.a > 128.0 / 255.0)) discard;"));
  EXPECT_THAT(write_effect(painted("lighting on; diffuse 1 0 0")),
              HasSubstr("texel * vec4(1, 0, 0, 1)"));
  EXPECT_EQ(key_of(painted("lighting on; diffuse vertexcolour"), "material"), Value());
}

TEST(OgreLook, SheetsAndFramesBecomeFlipbooks) {
  const auto greys = [](const Effect& effect) {
    Bytes reds;
    for (std::size_t i = 0; i < texels_of(effect).size(); i += 4)
      reds.push_back(texels_of(effect)[i]);
    return reds;
  };
  const Effect sheet = painted(
      "", "texture dot.png",
      "texture_sheet_size 4 1; affector TextureAnimator { texcoord_start 2; texcoord_count 2 }",
      {{"fx/dot.png", png(PngType::Grey, {{0}, {1}, {2}, {3}})}});
  EXPECT_EQ(key_of(sheet, "affector").items()[0],
            Value::table({{"type", "flipbook"}, {"columns", 1}, {"rows", 4}, {"frames", 2}}));
  EXPECT_THAT(greys(sheet), ElementsAre(2, 3, 2, 3));
  const Effect film = painted(
      "", "anim_texture f.png 2 0.5", "",
      {{"fx/f_0.png", png(PngType::Grey, {{7}})}, {"fx/f_1.png", png(PngType::Grey, {{8}})}});
  EXPECT_THAT(greys(film), ElementsAre(7, 8));
  EXPECT_EQ(*key_of(film, "affector").items()[0].find("duration"), Value(0.5));
  play_to(film, 1);
}

TEST(OgreResources, AMaterialIsFoundByNameOrFileAndMayInherit) {
  const Files files{{"art/broken.material", "material Other {"},
                    {"art/a/base.material",
                     "material Base { technique { pass { fragment_program_ref p { } } } technique "
                     "Plain { pass P { lighting off; texture_unit Skin { } } } }"},
                    {"art/b/glow.material",
                     "material Fx/Glow : Base { set_texture_alias Skin DOT.png; technique Pl* { "
                     "pass P { scene_blend add } } }"},
                    {"art/c/dot.png", png(PngType::Grey, {{5}})}};
  for (const std::string name : {"Fx/Glow", "file://glow.material mat"}) {
    const Effect effect =
        system_of("material " + name + "; emitter Point { }", files, {.resources = {"art"}});
    ASSERT_EQ(warnings_of(effect), "");
    EXPECT_EQ(key_of(effect, "blend"), Value("add"));
    EXPECT_EQ(texels_of(effect)[0], 5);
  }
  EXPECT_THAT(warnings_of(system_of("material Other", files, {.resources = {"art"}})),
              HasSubstr("art/broken.material:1: the block of 'material' has no closing"));
  EXPECT_THAT(warnings_of(painted(
                  "", "texture ../art/c/far.png", "",
                  {{"fx/../art/c/far.png", files.at("art/c/dot.png")}, {"fx/dot.png", ""}})),
              HasSubstr("it is not found"));
}

std::string dds(std::uint32_t flags, const std::string& code, std::vector<std::uint32_t> format,
                const std::string& data, std::uint32_t width = 2) {
  const auto word = [](std::uint32_t number) {
    std::string bytes = big_endian(number, 4);
    std::ranges::reverse(bytes);
    return bytes;
  };
  std::string file = "DDS " + word(124) + word(0) + word(1) + word(width) + std::string(56, '\0') +
                     word(32) + word(flags) + code;
  format.resize(10);
  for (const std::uint32_t number : format) file += word(number);
  return file + data;
}

TEST(OgreResources, DecodesDds) {
  using namespace std::string_literals;
  const auto import = [](const std::string& file) {
    return painted("scene_blend alpha_blend", "texture a.dds", "", {{"fx/a.dds", file}});
  };
  // Its ends are red and blue, and its first two texels are those ends.
  const std::string block = "\x00\xf8\x1f\x00\x04\x00\x00\x00"s;
  const std::pair<std::string, Bytes> cases[] = {
      {dds(4, "DXT1", {}, block), {255, 0, 0, 255, 0, 0, 255, 255}},
      {dds(4, "DXT3", {}, "\x5a\0\0\0\0\0\0\0"s + block), {255, 0, 0, 170, 0, 0, 255, 85}},
      {dds(4, "DXT5", {}, "\xc8\x14\x08\0\0\0\0\0"s + block), {255, 0, 0, 200, 0, 0, 255, 20}},
      {dds(4, "DX10", {}, "\x1c"s + std::string(19, '\0') + "\1\2\3\4\5\6\7\10"),
       {1, 2, 3, 4, 5, 6, 7, 8}},
      {dds(0x41, "....", {32, 0xff0000, 0xff00, 0xff, 0xff000000}, "\1\2\3\4\5\6\7\10"),
       {3, 2, 1, 4, 7, 6, 5, 8}},
      {dds(0x40, "....", {16, 0xf800, 0x7e0, 0x1f}, "\x00\xf8\xe0\x07"s),
       {255, 0, 0, 255, 0, 255, 0, 255}},
      {dds(0x20001, "....", {16, 0xff, 0, 0, 0xff00}, "\1\2\3\4"), {1, 1, 1, 2, 3, 3, 3, 4}},
  };
  for (const auto& [file, texels] : cases) {
    EXPECT_EQ(texels_of(import(file)), texels);
    EXPECT_THAT(warnings_of(import(file.substr(0, file.size() - 1))), HasSubstr("ends early"));
  }
  EXPECT_THAT(warnings_of(import(dds(4, "ATI2", {}, block))),
              HasSubstr("'ATI2' are not supported"));
  EXPECT_THAT(warnings_of(import(dds(4, "DXT1", {}, block, 8193))), HasSubstr("limit of 8192"));
}

}  // namespace
}  // namespace virga::import_test
