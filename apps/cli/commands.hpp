// The commands of the `virga` tool. Their arguments have been checked; a failure is bad input.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/bake.hpp"
#include "cli/input.hpp"
#include "virga/result.hpp"

namespace virga::cli {

struct Size {
  int width = 512, height = 512;

  [[nodiscard]] float aspect() const {
    return static_cast<float>(width) / static_cast<float>(height);
  }
};

struct ShaderArgs {
  std::optional<std::string> layer;
  std::optional<std::string> stage;  ///< "vertex", "fragment" or "look".
};

struct BenchArgs {
  double warmup = 5;
  int frames = 120;
  std::optional<int> instances;  ///< Absent: one that stands still.
  bool draw = false;
  Size size{1280, 720};
  bool json = false;
};

/// "transparent", or a colour as an effect file has it.
Result<Color> parse_background(const std::string& text);

Status render(const std::string& file, const Options& options, bake::Job job, bool timings);
Status dump(const std::string& file, const Options& options, std::vector<double> times);
Status check(const std::vector<std::string>& files, const Options& options);
Status shader(const std::string& file, const Options& options, const ShaderArgs& args);
Status import_effect(const std::string& file, const Options& options, const std::string& output,
                     bool force);
Status bench(const std::string& file, const Options& options, const BenchArgs& args);
Status reference();
Status print_schema();
Status print_gallery();
Status new_effect(const std::string& name, const std::optional<std::string>& output);
/// Becomes the editor, and so returns only after a failure.
Status edit(std::vector<std::string> arguments);

}  // namespace virga::cli
