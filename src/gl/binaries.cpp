#include "gl/binaries.hpp"

#include <algorithm>
#include <cstring>

#include "base/hash.hpp"

namespace virga::gl {
namespace {

/// What comes before the driver's bytes. A driver may crash on damaged ones, so they are checked.
struct EntryHead {
  std::uint64_t format = 0, check = 0;
};

std::uint64_t check_of(const std::string& key, std::uint64_t format, std::string_view bytes) {
  return hash_with(hash_with(format, key), bytes);
}

}  // namespace

Binaries::Binaries(const Api& gl, ProgramCache cache)
    : gl_(gl), cache_(gl.binary_formats.empty() ? ProgramCache{} : std::move(cache)) {}

std::string Binaries::key_of(std::string_view text) const {
  std::string key;
  for (const std::uint64_t hash : {hash_with(0, gl_.driver), hash_with(text.size(), text)}) {
    for (int shift = 60; shift >= 0; shift -= 4) key += "0123456789abcdef"[hash >> shift & 15];
  }
  return key;
}

bool Binaries::load(const std::string& key, GLuint program) const {
  const std::optional<std::string> entry = cache_.load ? cache_.load(key) : std::nullopt;
  EntryHead head;
  if (!entry || entry->size() <= sizeof head) return false;
  std::memcpy(static_cast<void*>(&head), entry->data(), sizeof head);
  const std::string_view bytes = std::string_view(*entry).substr(sizeof head);
  if (head.check != check_of(key, head.format, bytes) ||
      std::ranges::count(gl_.binary_formats, static_cast<GLint>(head.format)) == 0) {
    return false;
  }
  gl_.ProgramBinary(program, static_cast<GLenum>(head.format), bytes.data(),
                    static_cast<GLsizei>(bytes.size()));
  return true;
}

void Binaries::expect(GLuint program) const {
  if (cache_.store) gl_.ProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
}

void Binaries::store(const std::string& key, GLuint program) const {
  GLint room = 0;
  if (cache_.store) gl_.GetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &room);
  if (room < 1) return;
  std::string bytes(static_cast<std::size_t>(room), '\0');
  GLsizei length = 0;
  GLenum format = 0;
  gl_.GetProgramBinary(program, room, &length, &format, bytes.data());
  if (length < 1) return;
  bytes.resize(static_cast<std::size_t>(length));
  const EntryHead head{format, check_of(key, format, bytes)};
  cache_.store(key, bytes.insert(0, reinterpret_cast<const char*>(&head), sizeof head));
}

}  // namespace virga::gl
