#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cli/commands.hpp"

namespace virga::cli {
namespace {

constexpr int kMaxFrames = 1'000'000;
constexpr int kMaxInstances = 100'000;
constexpr std::int64_t kMaxSeed = std::int64_t{1} << 53;

/// CLI11's own conversion lets NaN through a range, and reads "010" as octal.
template <class T>
T parse_number(const std::string& option, std::string_view text, T min, T max) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size() && value >= min && value <= max) {
    return value;
  }
  throw CLI::ValidationError(option,
                             fmt::format("expected a {}number from {} to {}, got \"{}\"",
                                         std::is_integral_v<T> ? "whole " : "", min, max, text));
}

/// `target` is a `T` or an optional one.
template <class T, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, T min, T max,
                        const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    target = parse_number(name, text, min, max);
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

CLI::Option* add_seconds(CLI::App& command, const std::string& name, auto& target,
                         const std::string& help) {
  return add_number(command, name, target, 0.0, kMaxTime, help)->type_name("SECONDS");
}

/// An option that may be given many times, each with one value.
CLI::Option* add_repeated(CLI::App& command, const std::string& name,
                          const std::function<void(const std::string&)>& store,
                          const std::string& help) {
  return command.add_option(name)->description(help)->take_all()->each(store);
}

CLI::Option* add_size(CLI::App& command, Size& size) {
  const auto store = [&size](const std::string& text) {
    const std::size_t x = text.find('x');
    if (x == std::string::npos) {
      throw CLI::ValidationError("--size", fmt::format("expected WIDTHxHEIGHT, got \"{}\"", text));
    }
    size = {parse_number("--size", text.substr(0, x), 1, kMaxImageSide),
            parse_number("--size", text.substr(x + 1), 1, kMaxImageSide)};
  };
  const std::string help = fmt::format("In pixels (default: {}x{})", size.width, size.height);
  return command.add_option_function<std::string>("--size", store, help)->type_name("WxH");
}

void add_ogre_options(CLI::App& command, OpenDef& open) {
  command.add_option("--system", open.system, "Of an Ogre script (default: its first)")
      ->type_name("NAME");
  const auto store_folder = [&open](const std::string& folder) {
    open.resources.push_back(folder);
  };
  add_repeated(command, "--resources", store_folder,
               "A tree with an Ogre script's materials and images; may be repeated")
      ->type_name("DIR");

  const auto store_version = [&open](const std::string& text) {
    const std::vector<std::string> parts = CLI::detail::split(text, '.');
    if (parts.size() > open.ogre_version.size()) {
      throw CLI::ValidationError("--ogre-version", "expected a version such as 1.9 or 1.12.10");
    }
    open.ogre_version = {};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      open.ogre_version[i] = parse_number("--ogre-version", parts[i], 0, 999);
    }
  };
  command
      .add_option_function<std::string>("--ogre-version", store_version,
                                        "That a script was made for, such as 1.9 (default: 14)")
      ->type_name("X.Y");
}

/// Adds a command that reads FILE, or several if `files` is a list, with the common options.
CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help, auto& files,
                      Options& options) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("FILE", files, "An effect file, or a .plist, .pex or .particle")->required();

  const auto store_setting = [&options](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw CLI::ValidationError(fmt::format("expected NAME=VALUE, got \"{}\"", text));
    }
    options.settings.push_back({text.substr(0, equals), text.substr(equals + 1)});
  };
  add_repeated(command, "--set", store_setting, "Sets a param; may be repeated")
      ->type_name("NAME=VALUE");
  add_number(command, "--seed", options.seed, -kMaxSeed, kMaxSeed, "Replaces the file's seed");

  const auto store_backend = [&options](const std::string& text) {
    using enum gl::Backend;
    options.backend = text == "cpu" ? Cpu : text == "gpu" ? Gpu : Auto;
  };
  command
      .add_option_function<std::string>("--backend", store_backend,
                                        "Where particles are evaluated; only auto falls back")
      ->check(CLI::IsMember({"auto", "cpu", "gpu"}));
  add_number(command, "--threads", options.threads, 1, 256, "For the CPU path (default: 1)");
  add_ogre_options(command, options.open);
  return command;
}

void require_extension(const std::string& output, std::string_view extension) {
  if (CLI::detail::to_lower(output).ends_with(extension)) return;
  throw CLI::ValidationError(
      "--output", fmt::format("only {} files can be written, not \"{}\"", extension, output));
}

struct Range {
  double from = 0;
  std::optional<double> to;
  double fps = 30;
};

/// Absent for a still picture.
std::optional<Sequence> plan_sequence(const std::string& output, const Range& range) {
  const auto pattern = FramePattern::parse(output);
  if (pattern.has_value() != range.to.has_value()) {
    throw CLI::ValidationError(
        "--output", pattern ? "numbered frames need --to"
                            : "a sequence needs one %d or %0Nd in its name, as in f%04d.png");
  }
  if (!pattern) return std::nullopt;
  if (*range.to <= range.from) throw CLI::ValidationError("--to", "must be later than --from");

  // A frame that only rounding puts before the end, as 0.1 + 2/10 may be before 0.3, is at the end.
  const double rounding = *range.to * 1e-15;
  const double frames = std::max(1.0, std::ceil((*range.to - range.from - rounding) * range.fps));
  if (frames > kMaxFrames) {
    throw CLI::ValidationError(
        "--to", fmt::format("that is {} frames, and the limit is {}", frames, kMaxFrames));
  }
  return Sequence{*pattern, range.from, range.fps, static_cast<int>(frames)};
}

void add_render_options(CLI::App& command, RenderArgs& args, Range& range) {
  command.add_option("-o,--output", args.output, "A .png file, or a pattern such as f%04d.png")
      ->required();
  add_size(command, args.size);
  auto* time = add_seconds(command, "--time", args.time, "Of one frame (default: the preview's)");
  auto* to = add_seconds(command, "--to", range.to, "Numbered frames end before this");
  to->excludes(time);
  add_seconds(command, "--from", range.from, "The first frame's time (default: 0)")->needs(to);
  add_number(command, "--fps", range.fps, 0.001, 10'000.0, "Frames a second (default: 30)")
      ->needs(to);
}

void add_dump_options(CLI::App& command, std::vector<double>& times) {
  const auto store = [&times](const std::string& list) {
    for (std::size_t at = 0, end = 0; at <= list.size(); at = end + 1) {
      end = std::min(list.find(',', at), list.size());
      times.push_back(parse_number("--time", list.substr(at, end - at), 0.0, kMaxTime));
    }
  };
  command.add_option_function<std::string>("--time", store, "Seconds (default: the preview's)")
      ->type_name("T[,T...]");
}

void add_shader_options(CLI::App& command, ShaderArgs& args) {
  command.add_option("--layer", args.layer, "Only the layer of this name");
  command.add_option("--stage", args.stage, "Only this stage, or the built-in look")
      ->check(CLI::IsMember({"vertex", "fragment", "look"}));
}

void add_bench_options(CLI::App& command, BenchArgs& args) {
  add_seconds(command, "--warmup", args.warmup, "Played first (default: 5)");
  add_number(command, "--frames", args.frames, 1, kMaxFrames, "Of 1/60 s, timed (default: 120)");
  add_number(command, "--instances", args.instances, 1, kMaxInstances, "Copies, each moving");
  auto* draw = command.add_flag("--draw", args.draw, "Also time whole frames, drawing included");
  add_size(command, args.size)->needs(draw);
  command.add_flag("--json", args.json, "Print one JSON object");
}

Command print(const std::string& text) {
  return [text] {
    fmt::print("{}", text);
    return Status{};
  };
}

}  // namespace

Result<Command> parse_arguments(int argc, const char* const* argv) {
  CLI::App app("Plays, checks and converts Virga's effect files.", "virga");
  app.set_version_flag("--version", "virga " VIRGA_VERSION);
  app.require_subcommand(0, 1);

  Command chosen;
  std::string file;
  Options options;

  RenderArgs render_args;
  Range range;
  auto& render_command = add_command(app, "render", "Draws a PNG, or frames", file, options);
  add_render_options(render_command, render_args, range);
  render_command.callback([&] {
    require_extension(render_args.output, ".png");
    render_args.sequence = plan_sequence(render_args.output, range);
    chosen = [=] { return render(file, options, render_args); };
  });

  std::vector<double> times;
  auto& dump_command = add_command(app, "dump", "Prints the live particles as CSV", file, options);
  add_dump_options(dump_command, times);
  dump_command.callback([&] { chosen = [=] { return dump(file, options, times); }; });

  std::vector<std::string> files;
  add_command(app, "check", "Validates, and says where each layer runs", files, options)
      .callback([&] { chosen = [=] { return check(files, options); }; });

  ShaderArgs shader_args;
  auto& shader_command = add_command(app, "shader", "Prints the generated GLSL", file, options);
  add_shader_options(shader_command, shader_args);
  shader_command.callback([&] { chosen = [=] { return shader(file, options, shader_args); }; });

  std::string output;
  auto& import_command =
      add_command(app, "import", "Writes an effect file, with its textures", file, options);
  import_command.add_option("-o,--output", output, "A .toml file")->required();
  import_command.callback([&] {
    require_extension(output, ".toml");
    chosen = [=] { return import_effect(file, options, output); };
  });

  BenchArgs bench_args;
  auto& bench_command = add_command(app, "bench", "Times an effect's frames", file, options);
  add_bench_options(bench_command, bench_args);
  bench_command.callback([&] { chosen = [=] { return bench(file, options, bench_args); }; });

  app.add_subcommand("reference", "Prints every key of the effect format, as Markdown")
      ->callback([&] { chosen = reference; });

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return print(app.help());
  } catch (const CLI::CallForVersion&) {
    return print(app.version() + '\n');
  } catch (const CLI::ParseError& error) {
    return Error{error.what()};
  }
  if (!chosen) return Error{"a command is required"};
  return chosen;
}

}  // namespace virga::cli
