// The importers and the commands, each on a usual input and on one ten times its size.
#include <fmt/core.h>

#include <cstdio>

#include "growth.hpp"
#include "must.hpp"
#include "tables.hpp"
#include "virga/import.hpp"

namespace virga::bench {
namespace {

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0, held = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
    for (held += 8; held >= 6; held -= 6) text += kDigits[bits >> (held - 6) & 63];
  }
  if (held > 0) text += kDigits[bits << (6 - held) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

/// A Particle Designer file, with each key written by `entry`.
std::string designed(int particles, const char* entry) {
  const std::pair<const char*, int> keys[] = {{"maxParticles", particles},
                                              {"particleLifespan", 2},
                                              {"particleLifespanVariance", 1},
                                              {"duration", -1},
                                              {"speed", 90},
                                              {"angleVariance", 30},
                                              {"startParticleSize", 10},
                                              {"finishParticleSize", 4},
                                              {"blendFuncSource", 770},
                                              {"blendFuncDestination", 1}};
  std::string text;
  for (const auto& [key, value] : keys) text += fmt::format(fmt::runtime(entry), key, value);
  return text;
}

std::string plist_file(int particles, int pixels) {
  return "<?xml version='1.0'?>\n<plist version=\"1.0\"><dict>\n" +
         designed(particles, "<key>{}</key><real>{}</real>\n") +
         "<key>textureImageData</key><string>" + in_base64(painted_png(pixels)) +
         "</string></dict></plist>";
}

std::string pex_file(int particles, int pixels) {
  return "<particleEmitterConfig>\n" + designed(particles, "<{} value='{}'/>\n") +
         "<texture name='dot.png' data='" + in_base64(painted_png(pixels)) +
         "'/></particleEmitterConfig>";
}

std::string ogre_system(int number, int emitters, int quota) {
  return fmt::format("particle_system S{}\n{{\nmaterial M0\nquota {}\n", number, quota) +
         repeated(emitters,
                  [&](int i) {
                    return fmt::format(
                        "emitter Box\n{{\nemission_rate {}\nangle 20\nvelocity 9\n"
                        "time_to_live_min 2\ntime_to_live_max 4\nposition {} 0 0\n}}\n",
                        quota / emitters + i, i);
                  }) +
         "affector LinearForce\n{\nforce_vector 0 -9 0\n}\naffector ColourFader\n{\nalpha "
         "-0.2\n}\n}\n";
}

std::string ogre_material(int number) {
  return fmt::format("material M{}\n{{\ntechnique\n{{\npass\n{{\nscene_blend add\n}}\n}}\n}}\n",
                     number);
}

struct Import {
  const char* name;
  int usual;
  /// Writes its files, and returns the path of the one to open.
  std::function<std::string(const Scratch&, int)> write;
};

std::vector<Import> imports() {
  const auto script = [](const Scratch& to, const std::string& systems, int materials = 1) {
    to.write("all.material", repeated(materials, ogre_material));
    return to.write("a.particle", systems);
  };
  return {
      {".plist: particles", 500,
       [](const Scratch& to, int n) { return to.write("a.plist", plist_file(n, 4096)); }},
      {".plist: pixels", 65'536,
       [](const Scratch& to, int n) { return to.write("a.plist", plist_file(500, n)); }},
      {".pex: particles", 500,
       [](const Scratch& to, int n) { return to.write("a.pex", pex_file(n, 4096)); }},
      {".pex: pixels", 65'536,
       [](const Scratch& to, int n) { return to.write("a.pex", pex_file(500, n)); }},
      {".particle: particles", 5'000,
       [=](const Scratch& to, int n) { return script(to, ogre_system(0, 2, n)); }},
      {".particle: emitters", 10,
       [=](const Scratch& to, int n) { return script(to, ogre_system(0, n, 5000)); }},
      {".particle: systems", 100,
       [=](const Scratch& to, int n) {
         return script(to, repeated(n, [](int i) { return ogre_system(i, 2, 500); }));
       }},
      {".particle: materials", 500,
       [=](const Scratch& to, int n) { return script(to, ogre_system(0, 2, 500), n); }},
      {".particle: files", 100,
       [=](const Scratch& to, int n) {
         for (int i = 1; i < n; ++i) to.write(fmt::format("a{}.material", i), ogre_material(i));
         return script(to, ogre_system(0, 2, 500));
       }},
  };
}

struct Errand {
  const char* name;
  int usual;
  /// Writes its files, and returns the command's arguments.
  std::function<std::string(const Scratch&, int)> arguments;
};

std::vector<Errand> errands() {
  using Text = std::function<std::string(int)>;
  // The size goes to the file's text, and into any braces of the arguments.
  const auto on = [](const Text& text, const std::string& arguments) {
    return [=](const Scratch& to, int n) {
      to.write("a.toml", text(n));
      return fmt::format(fmt::runtime(arguments), n);
    };
  };
  const Text particles = [](int n) { return stream(n / 2); };
  const Text layers = [](int n) { return repeated(n, [](int i) { return stream(50 + i); }); };
  const Text few = [](int) { return stream(100); };
  const Text liquid = [](int) { return pool(); };
  const Text stepped = [](int) {
    return stream(5000) + "affector = [{ type = 'jitter', strength = 9 }]\n";
  };
  const Text clouded = [=](int n) {
    return stepped(n) + "[[layer]]\ntype = 'clouds'\nstyle = 'classic'";
  };
  const std::string frames = "render a.toml --size 256x256 --to 1 --fps {} -o ";
  const std::string on_cpu =
      "render a.toml --size 64x64 --backend cpu --from 3 --to 4 --fps {} -o f%03d.png";
  const auto times = [](const Text& text) {
    return [=](const Scratch& to, int n) {
      to.write("a.toml", text(n));
      return "dump a.toml --time 3" +
             repeated(n - 1, [](int i) { return fmt::format(",{}", 3.02 + i * 0.02); });
    };
  };
  return {
      {"--version", 0, on(few, "--version")},
      {"schema", 0, on(few, "schema")},
      {"reference", 0, on(few, "reference")},
      {"new", 0, on(few, "new campfire")},
      {"check: layers", 25, on(layers, "check a.toml")},
      {"check: files", 5,
       [=](const Scratch& to, int n) {
         return on(few, "check" + repeated(n, [](int) { return " a.toml"; }))(to, n);
       }},
      {"shader: layers", 25, on(layers, "shader a.toml")},
      {"dump: particles", 10'000, on(particles, "dump a.toml --time 3")},
      {"dump: times, stepped", 5, times([](int) {
         return stream(100) + "affector = [{ type = 'turbulence', strength = 9 }]";
       })},
      {"dump: seconds of liquid", 1, on(liquid, "dump a.toml --time {}")},
      {"bench: instances", 20, on(few, "bench a.toml --instances {}")},
      {"import: pixels", 65'536,
       [](const Scratch& to, int n) {
         to.write("a.plist", plist_file(500, n));
         return "import a.plist -o b.toml";
       }},
      {"render: particles", 10'000, on(particles, "render a.toml -o a.png")},
      {"render: layers", 25, on(layers, "render a.toml -o a.png")},
      {"render: rows of 2048", 200, on(few, "render a.toml -o a.png --size 2048x{}")},
      {"render: motion blur", 4, on(few, "render a.toml -o a.png --motion-blur {}")},
      {"render: PNG frames", 6, on(few, frames + "f%03d.png")},
      {"render: sheet frames", 6, on(few, frames + "a.png --sheet")},
      {"render: WebP frames", 6, on(few, frames + "a.webp")},
      {"render: GIF frames", 5, on(few, frames + "a.gif")},
      {"render: MP4 frames", 6, on(few, frames + "a.mp4")},
      {"render: stepped frames", 4, on(stepped, on_cpu)},
      {"render: those beside clouds", 4, on(clouded, on_cpu)},
  };
}

}  // namespace

void survey_imports(const std::string& only) {
  fmt::print(
      "Imports: ms to open a file, and to load and play what that gives\n\n"
      "| What grows           |  Usual |   Open | Growth |   Load | Growth |\n"
      "|:---------------------|-------:|-------:|-------:|-------:|-------:|\n");
  for (const Import& job : imports()) {
    if (!is_wanted(job.name, only)) continue;
    const auto ms = [&](int size) {
      const Scratch scratch;
      const std::string path = job.write(scratch, size);
      Effect effect;
      const double open = best_ms([&] { effect = must(open_effect(path)); });
      return std::pair(open, best_ms([&] {
                         apps::Stage stage = must(apps::Stage::create(effect));
                         play_frame(stage);
                       }));
    };
    const auto usual = ms(job.usual), large = ms(10 * job.usual);
    fmt::print("| {:20} | {:6} | {:6.2f} | {:5.1f}x | {:6.2f} | {:5.1f}x |\n", job.name, job.usual,
               usual.first, large.first / usual.first, usual.second, large.second / usual.second);
  }
}

void survey_commands(const std::string& only) {
  fmt::print(
      "Commands: ms of processor time, with the driver's and ffmpeg's\n\n"
      "| What grows                  |  Usual |     ms | Ten times |\n"
      "|:----------------------------|-------:|-------:|----------:|\n");
  for (const Errand& errand : errands()) {
    if (!is_wanted(errand.name, only)) continue;
    const auto ms = [&](int size) {
      const Scratch scratch;
      return scratch.virga(errand.arguments(scratch, size)).ms;
    };
    // The first run fills the driver's cache of shaders.
    const double usual = std::min(ms(errand.usual), ms(errand.usual));
    if (errand.usual == 0) {
      fmt::print("| {:27} |        | {:6.0f} |           |\n", errand.name, usual);
    } else {
      fmt::print("| {:27} | {:6} | {:6.0f} | {:9.0f} |\n", errand.name, errand.usual, usual,
                 ms(10 * errand.usual));
    }
    std::fflush(stdout);
  }
}

}  // namespace virga::bench
