#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"
#include "cli/option_types.hpp"

namespace virga::cli {
namespace {

constexpr int kMaxInstances = 100'000;
constexpr std::int64_t kMaxSeed = std::int64_t{1} << 53;

void add_ogre_options(CLI::App& command, OpenDef& open) {
  command.add_option("--system", open.system, "Of an Ogre script (default: its first)")
      ->type_name("NAME");
  const auto store_folder = [&open](const std::string& folder) {
    open.resources.push_back(folder);
  };
  add_repeated(command, "--resources", store_folder,
               "Another tree that FILE may read, as for Ogre's materials; may be repeated")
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
      ->transform(CLI::IsMember({"auto", "cpu", "gpu"}, CLI::ignore_case));
  add_number(command, "--threads", options.threads, 1, 256, "For the CPU path (default: 1)");
  add_ogre_options(command, options.open);
  return command;
}

void require_extension(const std::string& output, std::string_view extension) {
  if (CLI::detail::to_lower(output).ends_with(extension)) return;
  throw CLI::ValidationError(
      "--output", fmt::format("only {} files can be written, not \"{}\"", extension, output));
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
      ->transform(CLI::IsMember({"vertex", "fragment", "look"}, CLI::ignore_case));
}

void add_bench_options(CLI::App& command, BenchArgs& args) {
  add_seconds(command, "--warmup", args.warmup, "Played first (default: 5)");
  add_number(command, "--frames", args.frames, 1, bake::kMaxFrames,
             "Of 1/60 s, timed (default: 120)");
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
  if (argc > 1 && std::string_view(argv[1]) == "edit") {
    return Command([rest = std::vector<std::string>(argv + 2, argv + argc)] { return edit(rest); });
  }
  CLI::App app("Plays, checks and converts Virga's effect files.", "virga");
  app.set_version_flag("--version", "virga " VIRGA_VERSION);
  app.require_subcommand(0, 1);

  Command chosen;
  std::string file;
  Options options;

  RenderArgs render_args;
  auto& render_command = add_command(
      app, "render", "Bakes a picture, frames, a sprite sheet or a video", file, options);
  add_render_options(render_command, render_args);
  render_command.callback([&] {
    chosen = [=, job = job_from(render_command, render_args)] {
      return render(file, options, job, render_args.timings);
    };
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
  bool force = false;
  import_command.add_flag("--force", force, "Replace an effect file that is there");
  import_command.callback([&] {
    require_extension(output, ".toml");
    chosen = [=] { return import_effect(file, options, output, force); };
  });

  BenchArgs bench_args;
  auto& bench_command = add_command(app, "bench", "Times an effect's frames", file, options);
  add_bench_options(bench_command, bench_args);
  bench_command.callback([&] { chosen = [=] { return bench(file, options, bench_args); }; });

  app.add_subcommand("edit", "Opens the editor; see edit --help");

  std::string name;
  std::optional<std::string> copy;
  auto& new_command = *app.add_subcommand("new", "Starts a file from an effect of the gallery");
  auto* named = new_command.add_option("NAME", name, "Of the effect; without one, they are listed");
  new_command.add_option("-o,--output", copy, "A new .toml file (default: NAME.toml)")
      ->needs(named);
  new_command.add_flag("--list")->description("List the gallery")->excludes(named);
  new_command.callback([&, named] {
    if (copy) require_extension(*copy, ".toml");
    chosen = named->count() == 0 ? Command(print_gallery) : [=] { return new_effect(name, copy); };
  });

  app.add_subcommand("schema", "Prints a JSON Schema of effect files, for text editors")
      ->callback([&] { chosen = print_schema; });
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
