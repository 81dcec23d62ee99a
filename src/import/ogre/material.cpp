#include "import/ogre/material.hpp"

#include <algorithm>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "import/blending.hpp"
#include "import/words.hpp"

namespace virga::importer::ogre {
namespace {

constexpr double kMostFrames = 256;

bool has_shaders(const Node* technique) {
  return std::ranges::any_of(technique->blocks("pass"), [](const Node* pass) {
    return !pass->blocks("vertex_program_ref").empty() ||
           !pass->blocks("fragment_program_ref").empty();
  });
}

bool left_out(const Line& line) {
  line.warn("is left out");
  return true;
}

void read_blend(Line& line, Pass& pass) {
  using enum BlendFactor;
  const std::vector<std::string>& words = line.node().values;
  if (words.size() >= 2) {
    const auto source = blend_factor_named(words[0]), destination = blend_factor_named(words[1]);
    if (!source || !destination || destination == SrcAlphaSaturate) {
      return line.fail("has an unknown factor in " + quote(line.node().name()));
    }
    pass.source = *source;
    pass.destination = *destination;
    return;
  }
  std::string mode;
  line.choose("scene_blend", mode, {"add", "alpha_blend", "colour_blend", "modulate", "replace"});
  std::pair factors(One, mode == "add" ? One : Zero);
  if (mode == "alpha_blend") factors = {SrcAlpha, OneMinusSrcAlpha};
  if (mode == "colour_blend") factors = {SrcColor, OneMinusSrcColor};
  if (mode == "modulate") factors = {DstColor, Zero};
  pass.source = factors.first;
  pass.destination = factors.second;
}

void read_rejection(const Line& line, Pass& pass) {
  constexpr std::pair<std::string_view, std::string_view> kComparisons[] = {
      {"less", "<"},           {"less_equal", "<="}, {"equal", "=="},
      {"greater_equal", ">="}, {"greater", ">"},     {"not_equal", "!="}};
  const std::vector<std::string>& words = line.node().values;
  pass.keeps_if.clear();
  if (!words.empty() && words[0] == "always_pass") return;
  const Result<double> level = parse_number(words.size() == 2 ? words[1] : "");
  for (const auto& [name, sign] : kComparisons) {
    if (level && words[0] == name)
      pass.keeps_if =
          join(sign, " ", static_cast<int>(std::clamp(*level, 0.0, 255.0)), ".0 / 255.0");
  }
  if (pass.keeps_if.empty()) left_out(line);
}

// "name.png count duration" stands for name_0.png and so on; else all the frames are named.
void read_frames(const Line& line, TextureUnit& unit) {
  const std::vector<std::string>& words = line.node().values;
  const Result<double> duration = parse_number(words.size() < 2 ? "" : words.back());
  const Result<double> count = parse_number(words.size() == 3 ? words[1] : "");
  if (!duration || (count ? *count : static_cast<double>(words.size() - 1)) > kMostFrames) {
    return line.fail(join("needs up to ", kMostFrames, " frames, and then their duration"));
  }
  unit.duration = std::max(*duration, 0.0);
  unit.frames.assign(words.begin(), words.end() - 1);
  if (!count) return;
  unit.frames.clear();
  const std::string stem = stem_of(words[0]), extension = name_of(words[0]).substr(stem.size());
  for (int i = 0; i < *count; ++i) unit.frames.push_back(join(stem, "_", i, extension));
}

TextureUnit read_texture_unit(const Node& block, const Node& material, Report& report) {
  TextureUnit unit{block.place};
  std::string alias = block.name();
  read_lines(block, report, [&](Line& line) {
    const std::vector<std::string>& words = line.node().values;
    if (words.empty()) return left_out(line);
    if (line.is("texture")) {
      unit.place = line.node().place;
      // Options may follow a name, and a name may hold spaces.
      const auto last = std::ranges::find_if(
          words, [](const std::string& word) { return !extension_of(word).empty(); });
      const Node name{.keyword = {},
                      .values = {words.begin(), (last == words.end() ? words.begin() : last) + 1}};
      unit.frames = {name.name()};
    } else if (line.is("anim_texture")) {
      unit.place = line.node().place;
      read_frames(line, unit);
    } else if (line.is("filtering")) {
      const std::string& magnified = words[words.size() > 1 ? 1 : 0];
      unit.nearest = magnified == "none" || magnified == "point";
    } else {
      return line.read("texture_alias", alias) ||
             line.choose("colour_op", unit.operation,
                         {"modulate", "replace", "add", "alpha_blend"}) ||
             line.is_any({"tex_address_mode", "max_anisotropy", "mipmap_bias", "tex_coord_set",
                          "tex_border_colour"}) ||
             left_out(line);
    }
    return true;
  });
  warn_of_other_blocks(block, report, {});
  for (const Node& line : material.children) {
    if (line.keyword != "set_texture_alias" || line.values.size() != 2 || line.values[0] != alias)
      continue;
    unit.place = line.place;
    unit.frames = {line.values[1]};
  }
  return unit;
}

struct Lighting {
  bool on = true, tracks_particle = false;
  Rgba diffuse{1, 1, 1, 1}, emissive{};

  bool take(Line& line) {
    if (line.is_any({"ambient", "diffuse", "emissive", "self_illumination"}) &&
        line.node().name() == "vertexcolour") {
      return tracks_particle = true;
    }
    return line.read("lighting", on) || line.read("diffuse", diffuse) ||
           line.read("emissive", emissive) || line.read("self_illumination", emissive) ||
           line.is_any({"ambient", "specular", "shading"});
  }
};

// As it looks under a white light.
void apply_lighting(Lighting lighting, Place place, Pass& pass, Report& report) {
  if (!lighting.on) return;
  report.warn(
      place,
      join("the material is lit by the scene, which is left out",
           lighting.tracks_particle ? "" : "; as in Ogre, it ignores the particles' colours"));
  if (lighting.tracks_particle) return;
  for (std::size_t i = 0; i < 3; ++i)
    lighting.diffuse[i] = std::min(lighting.diffuse[i] + lighting.emissive[i], 1.0);
  pass.own_color = lighting.diffuse;
}

}  // namespace

Pass read_material(const Node& block, Report& report) {
  Pass pass;
  const std::vector<const Node*> techniques = block.blocks("technique");
  if (techniques.empty()) return pass;
  const auto plain = std::ranges::find_if_not(techniques, has_shaders);
  const std::vector<const Node*> passes =
      (plain != techniques.end() ? *plain : techniques.front())->blocks("pass");
  if (passes.empty()) return pass;
  if (passes.size() > 1) report.warn(passes[1]->place, "passes after the first are left out");

  const Node& first = *passes.front();
  Lighting lighting;
  read_lines(first, report, [&](Line& line) {
    if (line.is("scene_blend")) {
      read_blend(line, pass);
    } else if (line.is("alpha_rejection")) {
      read_rejection(line, pass);
    } else if (bool tests = true; line.read("depth_check", tests)) {
      if (!tests) line.warn("is left out: the host decides whether particles are tested for depth");
    } else {
      // The rest of these make no difference to a quad.
      return lighting.take(line) || line.read("depth_write", pass.writes_depth) ||
             line.is_any({"cull_hardware", "cull_software", "fog_override", "point_sprites",
                          "point_size", "point_size_attenuation", "point_size_min",
                          "point_size_max", "transparent_sorting", "max_lights"}) ||
             left_out(line);
    }
    return true;
  });
  apply_lighting(lighting, first.place, pass, report);
  warn_of_other_blocks(first, report, {"texture_unit"});

  const std::vector<const Node*> units = first.blocks("texture_unit");
  if (!units.empty()) pass.texture = read_texture_unit(*units.front(), block, report);
  if (units.size() > 1) report.warn(units[1]->place, "texture units after the first are left out");
  return pass;
}

}  // namespace virga::importer::ogre
