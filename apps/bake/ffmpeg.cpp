#include "bake/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace virga::bake {
namespace {

constexpr int kPollMilliseconds = 50;
constexpr std::size_t kLongestMessage = 2000;

void close_end(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

int reap(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

Error cannot_start(int code) {
  if (code == ENOENT) {
    return {
        "GIF and MP4 need the ffmpeg program, which is not on the PATH; install it, or bake to "
        ".webp, which needs nothing"};
  }
  return {"cannot start ffmpeg: " + std::generic_category().message(code)};
}

}  // namespace

Ffmpeg::~Ffmpeg() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    reap(process_);
  }
  close_end(input_);
  close_end(messages_);
}

Status Ffmpeg::start(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror"});
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array input{-1, -1}, messages{-1, -1};
  const bool joined = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) == 0 &&
                      pipe2(messages.data(), O_CLOEXEC) == 0;
  int code = joined ? 0 : errno;
  input_ = input[1];
  messages_ = messages[0];
  if (joined) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages[1], STDERR_FILENO);
    code = posix_spawnp(&process_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
  }
  close_end(input[0]);
  close_end(messages[1]);
  if (code == 0) return {};
  process_ = 0;
  return cannot_start(code);
}

void Ffmpeg::listen() {
  std::array<pollfd, 2> ends{{{messages_, POLLIN, 0}, {input_, POLLOUT, 0}}};
  if (poll(ends.data(), ends.size(), kPollMilliseconds) <= 0 || ends[0].revents == 0) return;
  std::array<char, 512> text{};
  const ssize_t count = read(messages_, text.data(), text.size());
  if (count == 0) close_end(messages_);
  if (count > 0 && said_.size() < kLongestMessage) said_.append(text.data(), count);
}

Status Ffmpeg::feed(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    if (Status status = watch_.go_on(); !status) return status;
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno == EAGAIN || errno == EINTR) {
      listen();
    } else {
      const Status status = finish();
      return status ? Error{"ffmpeg stopped before it had all the frames"} : status;
    }
  }
  return {};
}

Status Ffmpeg::finish() {
  close_end(input_);
  while (messages_ >= 0 && watch_.go_on()) listen();
  if (Status status = watch_.go_on(); !status) return status;
  const int status = reap(std::exchange(process_, 0));
  // It prints nothing but errors, and some versions exit with 0 after one at the end of the file.
  if (status == 0 && said_.empty()) return {};
  said_.erase(said_.find_last_not_of('\n') + 1);
  const std::string how = WIFSIGNALED(status)
                              ? fmt::format("was killed by signal {}", WTERMSIG(status))
                              : fmt::format("failed with status {}", WEXITSTATUS(status));
  return Error{fmt::format("ffmpeg {}{}{}", how, said_.empty() ? "" : ": ", said_)};
}

}  // namespace virga::bake
