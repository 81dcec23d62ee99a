#include "common/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "common/png.hpp"

namespace virga::apps {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const std::string& path, const std::string& why) {
  return {"cannot write: " + why, path};
}

Error refused(const std::string& path) {
  return cannot_write(path, std::generic_category().message(errno));
}

/// Random, since the machines of a render farm share a folder but not their process ids.
fs::path hidden_beside(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".virga-{:08x}{:08x}.tmp", random(), random());
}

Status write_whole(const std::string& path, std::string_view bytes, Status (Draft::*commit)()) {
  auto draft = Draft::create(path);
  if (!draft) return draft.error();
  const Status status = draft->append(bytes);
  return status ? (*draft.*commit)() : status;
}

}  // namespace

Result<Draft> Draft::create(const std::string& path) {
  Draft draft;
  draft.name_ = path;
  // Renaming would replace a link or a device, rather than write to it.
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  if (!error) draft.target_ = fs::weakly_canonical(absolute, error);
  if (error) return cannot_write(path, error.message());
  const fs::file_status old = fs::status(draft.target_, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    return cannot_write(path, "it is not a regular file");
  }
  // Renaming asks only the folder, and the superuser passes `access` whatever the file's mode.
  constexpr fs::perms kWritable =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(old) && (access(draft.target_.c_str(), W_OK) != 0 ||
                          (old.permissions() & kWritable) == fs::perms::none)) {
    return cannot_write(path, "it is read-only");
  }

  const fs::path hidden = hidden_beside(draft.target_);
  draft.file_ = open(hidden.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (draft.file_ < 0) return refused(path);
  draft.hidden_ = hidden;
  return draft;
}

Draft::Draft(Draft&& other) noexcept
    : name_(std::move(other.name_)),
      target_(std::move(other.target_)),
      hidden_(std::exchange(other.hidden_, {})),
      file_(std::exchange(other.file_, -1)),
      size_(other.size_) {}

Draft::~Draft() {
  if (file_ >= 0) close(file_);
  if (!hidden_.empty()) unlink(hidden_.c_str());
}

Status Draft::append(std::string_view bytes) {
  return write_at(std::exchange(size_, size_ + bytes.size()), bytes);
}

Status Draft::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(file_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return refused(name_);
    bytes.remove_prefix(written);
    offset += written;
  }
  return {};
}

Status Draft::flush() {
  if (file_ < 0) return {};
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(file_, old.st_mode & 0777);
  if (fsync(file_) != 0 || close(std::exchange(file_, -1)) != 0) return refused(name_);
  return {};
}

Status Draft::commit() {
  if (Status status = flush(); !status) return status;
  if (std::rename(hidden_.c_str(), target_.c_str()) != 0) return refused(name_);
  hidden_.clear();
  return {};
}

Status Draft::commit_new() {
  if (Status status = flush(); !status) return status;
  const int claim = open(target_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (claim < 0) return errno == EEXIST ? cannot_write(name_, "it exists already") : refused(name_);
  close(claim);
  Status status = commit();
  if (!status) unlink(target_.c_str());
  return status;
}

Status Draft::commit_with(Draft& other) {
  Status status = flush();
  if (status) status = other.flush();
  if (!status) return status;
  const fs::path old = hidden_beside(target_);
  const bool kept = std::rename(target_.c_str(), old.c_str()) == 0;
  if (!kept && errno != ENOENT) return refused(name_);
  status = commit();
  if (status) status = other.commit();
  if (status) {
    unlink(old.c_str());
  } else if (kept) {
    std::rename(old.c_str(), target_.c_str());
  } else {
    unlink(target_.c_str());
  }
  return status;
}

Status write_file(const std::string& path, std::string_view bytes) {
  return write_whole(path, bytes, &Draft::commit);
}

Status write_new_file(const std::string& path, std::string_view bytes) {
  return write_whole(path, bytes, &Draft::commit_new);
}

Status write_png(const std::string& path, const Image& image) {
  const Result<std::string> bytes = encode_png(image);
  return bytes ? write_file(path, *bytes) : Error{bytes.error().message, path};
}

}  // namespace virga::apps
