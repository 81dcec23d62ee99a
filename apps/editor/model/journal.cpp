#include "editor/model/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "common/output.hpp"
#include "virga/host.hpp"

namespace virga::editor {
namespace {

constexpr std::string_view kJournalMark = "virga journal 1\n";

std::string journal_path(const std::string& lock) {
  return std::filesystem::path(lock).replace_extension(".journal").string();
}

/// A field is its length on a line, its bytes, and a line end.
bool take_field(std::string_view& rest, std::string& field) {
  std::size_t size = 0;
  const std::size_t start = rest.find('\n') + 1;
  const bool counted = std::from_chars(rest.data(), rest.data() + start, size).ec == std::errc{};
  if (!counted || size >= rest.size() - start) return false;
  field = rest.substr(start, size);
  rest.remove_prefix(start + size + 1);
  return true;
}

}  // namespace

std::filesystem::path Journal::default_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  const std::filesystem::path state = variable("XDG_STATE_HOME");
  return (state.is_absolute() ? state : variable("HOME") / ".local/state") / "virga/recovery";
}

std::vector<Journal> Journal::abandoned(const std::filesystem::path& folder) {
  std::vector<Journal> found;
  std::error_code error;
  for (std::filesystem::directory_iterator it(folder, error), end; it != end; it.increment(error)) {
    if (it->path().extension() != ".lock") continue;
    Journal journal(folder);
    journal.lock_path_ = it->path().string();
    journal.lock_ = open(journal.lock_path_.c_str(), O_RDWR | O_CLOEXEC);
    if (flock(journal.lock_, LOCK_EX | LOCK_NB) == 0 && journal.read()) {
      found.push_back(std::move(journal));
    }
  }
  return found;
}

Journal::Journal(Journal&& other) noexcept { *this = std::move(other); }

Journal& Journal::operator=(Journal&& other) noexcept {
  folder_ = other.folder_;
  std::swap(lock_path_, other.lock_path_);
  std::swap(lock_, other.lock_);
  return *this;
}

Journal::~Journal() {
  if (lock_ >= 0) close(lock_);
}

Status Journal::write(const Unsaved& work) {
  if (lock_ < 0) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    lock_path_ = (folder_ / "XXXXXX.lock").string();
    if (!error) lock_ = mkostemps(lock_path_.data(), 5, O_CLOEXEC);
    if (!error && (lock_ < 0 || flock(lock_, LOCK_EX) != 0)) {
      error = std::error_code(errno, std::generic_category());
    }
    if (error) return Error{"cannot write: " + error.message(), folder_.string()};
  }
  std::string bytes(kJournalMark);
  for (const std::string& field :
       {work.source, work.system, std::string(work.has_file ? "file" : ""), work.base, work.text}) {
    bytes += fmt::format("{}\n{}\n", field.size(), field);
  }
  return apps::write_file(journal_path(lock_path_), bytes);
}

std::optional<Unsaved> Journal::read() const {
  const Result<std::string> bytes = read_file(journal_path(lock_path_));
  if (!bytes || !bytes->starts_with(kJournalMark)) return std::nullopt;
  std::string_view rest = std::string_view(*bytes).substr(kJournalMark.size());
  Unsaved work;
  std::string has_file;
  for (std::string* field : {&work.source, &work.system, &has_file, &work.base, &work.text}) {
    if (!take_field(rest, *field)) return std::nullopt;
  }
  work.has_file = !has_file.empty();
  return work;
}

void Journal::discard() {
  if (lock_ < 0) return;
  unlink(journal_path(lock_path_).c_str());
  unlink(lock_path_.c_str());
  close(std::exchange(lock_, -1));
}

}  // namespace virga::editor
