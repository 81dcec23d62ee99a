#include <fmt/format.h>

#include <cstddef>
#include <vector>

#include "cli/commands.hpp"
#include "virga/gl.hpp"

namespace virga::cli {

Status shader(const std::string& file, const Options& options, const ShaderArgs& args) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  apps::Stage& stage = input->stage;

  struct Text {
    std::string layer, stage, glsl;
  };
  std::vector<Text> texts;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < stage.info().layers.size(); ++i) {
    const std::string& name = names.emplace_back(stage.info().layers[i].name);
    if (args.layer && args.layer != name) continue;
    const auto source = gl::shader_source(stage.world, stage.effect, i);
    if (!source) return source.error();
    if (args.stage == "look") texts.push_back({name, "look", source->look});
    for (const auto& [part, text] :
         {std::pair("vertex", &source->vertex), std::pair("fragment", &source->fragment)}) {
      if (!args.stage || args.stage == part) texts.push_back({name, part, *text});
    }
  }
  if (args.layer && texts.empty()) {
    return Error{
        fmt::format("no layer is named \"{}\"; there are: {}", *args.layer, fmt::join(names, ", ")),
        file};
  }

  // A lone shader has no heading, so that it can go to a compiler: `#version` must come first.
  for (const Text& text : texts) {
    if (texts.size() > 1) fmt::print("// ---- {}: {} shader ----\n", text.layer, text.stage);
    fmt::print("{}{}", text.glsl, text.glsl.ends_with('\n') ? "" : "\n");
  }
  return {};
}

}  // namespace virga::cli
