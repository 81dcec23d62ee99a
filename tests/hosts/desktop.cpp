#include "hosts/desktop.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <thread>

namespace virga::test {
namespace {

/// Whether `done` came true in time.
bool within(double seconds, std::chrono::milliseconds pause, const std::function<bool()>& done) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (!done()) {
    if (std::chrono::steady_clock::now() >= end) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

std::string keep_screenshot(const Image& image) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  std::filesystem::create_directories(built("screenshots"));
  std::string name = std::string(test.test_suite_name()) + "." + test.name() + ".ppm";
  std::ranges::replace(name, '/', '-');
  std::string path = built("screenshots/" + name);
  std::string bytes =
      "P6 " + std::to_string(image.width) + " " + std::to_string(image.height) + " 255\n";
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    bytes.append(reinterpret_cast<const char*>(&image.rgba[i]), 3);
  }
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

}  // namespace

Process::Process(const Command& command, const Command& environment, int output) {
  // A window's drivers leak, and are unloaded before a sanitizer could tell that it was they.
  Command words{"env", "-u", "WAYLAND_DISPLAY", "LSAN_OPTIONS=detect_leaks=0"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (id_ > 0) return;
  // A test that crashes leaves nothing running.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (chdir(VIRGA_SOURCE_DIR) == 0 && dup2(output, 1) >= 0) execvp("env", arguments.data());
  _exit(127);
}

Process::~Process() {
  if (status_ < 0) kill(id_, SIGTERM);
  if (wait(5) >= 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

int Process::wait(double seconds) {
  within(seconds, std::chrono::milliseconds(5), [this] {
    if (int status = 0; status_ < 0 && waitpid(id_, &status, WNOHANG) == id_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_ >= 0;
  });
  return status_;
}

Desktop::Desktop(int width, int height) {
  // The server picks a free display, and writes its number once it is ready.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  const std::string size = std::to_string(width) + "x" + std::to_string(height) + "x24";
  server_.emplace(
      Command{"Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset"},
      Command{}, ends[1]);
  close(ends[1]);
  display_ = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display_ += digit;
  close(ends[0]);
  if (display_ == ":") throw std::runtime_error("Xvfb did not start");
}

void Desktop::run(const Command& command, Command environment) {
  environment.push_back("DISPLAY=" + display_);
  program_.emplace(command, environment);
}

testing::AssertionResult Desktop::shows(const std::function<bool(const Image&)>& condition,
                                        double seconds) {
  bool met = false;
  within(seconds, std::chrono::milliseconds(100), [&] {
    shot_ = screenshot(display_);
    met = condition(shot_);
    return met || program_->wait(0) >= 0;
  });
  const std::string path = keep_screenshot(shot_);
  if (met) return testing::AssertionSuccess();
  testing::AssertionResult failure = testing::AssertionFailure() << "see " << path;
  if (const int status = program_->wait(0); status >= 0) {
    failure << "; the program ended with status " << status;
  }
  return failure;
}

void Desktop::input(Command arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  if (Process(arguments, {"DISPLAY=" + display_}).wait(kPatience) != 0) {
    throw std::runtime_error("xdotool failed");
  }
}

double share(const Image& image, const std::function<bool(int, int, int)>& test, Area area) {
  int passed = 0, all = 0;
  for (auto y = static_cast<int>(area.top * image.height); y < area.bottom * image.height; ++y) {
    for (auto x = static_cast<int>(area.left * image.width); x < area.right * image.width; ++x) {
      const std::uint8_t* pixel = &image.rgba[std::size_t{4} * (y * image.width + x)];
      passed += test(pixel[0], pixel[1], pixel[2]) ? 1 : 0;
      ++all;
    }
  }
  return static_cast<double>(passed) / all;
}

}  // namespace virga::test
