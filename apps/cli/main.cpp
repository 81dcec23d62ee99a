#include <cstdio>
#include <exception>

#include "cli/arguments.hpp"
#include "cli/input.hpp"

namespace {

constexpr int kBadInput = 1, kBadUsage = 2;

virga::Status run(const virga::cli::Command& command) try {
  virga::Status status = command();
  if (status && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)) {
    return virga::Error{"cannot write to standard output"};
  }
  return status;
} catch (const std::exception& error) {  // Out of memory, or fmt could not print.
  return virga::Error{error.what()};
}

}  // namespace

int main(int argc, char** argv) {
  const auto command = virga::cli::parse_arguments(argc, argv);
  if (!command) {
    virga::cli::report(command.error());
    std::fputs("Run with --help for the commands and their options.\n", stderr);
    return kBadUsage;
  }
  const virga::Status status = run(*command);
  if (status) return 0;
  virga::cli::report(status.error());
  return kBadInput;
}
