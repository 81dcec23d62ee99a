// virga-edit, which `virga edit` runs.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "editor/ui/app.hpp"

namespace {

void add_options(CLI::App& app, virga::editor::Launch& launch) {
  using enum virga::gl::Backend;
  const auto within = [](double min, double max) {
    // A plain range would let NaN through.
    const auto check = [=](const std::string& text) {
      double number = 0;
      const bool fits = CLI::detail::lexical_cast(text, number) && number >= min && number <= max;
      return fits ? ""
                  : "expected a number from " + CLI::detail::to_string(min) + " to " +
                        CLI::detail::to_string(max);
    };
    return CLI::Validator(check, "");
  };
  app.add_option("FILE", launch.file,
                 "An effect file, which need not exist yet, or a .plist, .pex or .particle "
                 "(default: the gallery)");
  app.add_option("--time", launch.time, "Opens paused at this moment")
      ->type_name("SECONDS")
      ->check(within(0, 3600));
  const auto store_size = [&launch](const std::pair<int, int>& size) {
    std::tie(launch.width, launch.height) = size;
  };
  app.add_option_function<std::pair<int, int>>("--size", store_size,
                                               "Of the window (default: 1360x820)")
      ->delimiter('x')
      ->type_name("WxH")
      ->check(within(200, 8192));
  app.add_option("--scale", launch.scale, "Of the interface (default: the screen's)")
      ->type_name("N")
      ->check(within(0.5, 4));
  app.add_option("--set", launch.settings, "Moves a param's slider; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->check([](const std::string& text) {
        return text.find('=') == std::string::npos ? "expected NAME=VALUE" : "";
      });
  app.add_option("--seed", launch.seed, "Replaces the file's seed, as an edit")->type_name("N");
  const auto store_backend = [&launch](const std::string& text) {
    launch.backend = text == "cpu" ? Cpu : text == "gpu" ? Gpu : Auto;
  };
  app.add_option_function<std::string>("--backend", store_backend, "Where particles are evaluated")
      ->transform(CLI::IsMember({"auto", "cpu", "gpu"}, CLI::ignore_case));
  app.add_option("--threads", launch.threads, "For the CPU path (default: 1)")
      ->type_name("N")
      ->check(within(1, 256));
  app.add_option("--system", launch.open.system, "Of an Ogre script (default: its first)")
      ->type_name("NAME");
  app.add_option("--resources", launch.open.resources,
                 "Another tree that FILE may read, as for Ogre's materials; may be repeated")
      ->type_name("DIR")
      ->allow_extra_args(false);
  const auto store_version = [&launch](std::vector<int> parts) {
    parts.resize(3);
    launch.open.ogre_version = {parts[0], parts[1], parts[2]};
  };
  app.add_option_function<std::vector<int>>("--ogre-version", store_version,
                                            "That a script was made for, such as 1.9 (default: 14)")
      ->delimiter('.')
      ->allow_extra_args(false)
      ->type_name("X.Y");
}

}  // namespace

int main(int argc, char** argv) try {
  virga::editor::Launch launch;
  CLI::App app("Edits an effect.", "virga edit");
  add_options(app, launch);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const virga::Status status = virga::editor::run(launch);
  if (status) return 0;
  const virga::Error& error = status.error();
  const virga::Error labelled{"error: " + error.message, error.file.empty() ? "virga" : error.file,
                              error.line};
  std::fprintf(stderr, "%s\n", labelled.text().c_str());
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "virga: error: %s\n", error.what());
  return 1;
}
