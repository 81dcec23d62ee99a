#include "common/signals.hpp"

#include <csignal>

namespace virga::apps {
namespace {

std::atomic<bool> signalled = false;
std::atomic<int> caught_signal = 0;

}  // namespace

void catch_signals() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const auto before = std::signal(number, [](int which) {
      caught_signal = which;
      signalled = true;
    });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

const std::atomic<bool>& interrupted() { return signalled; }

void yield_to_signal() {
  if (!signalled) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

}  // namespace virga::apps
