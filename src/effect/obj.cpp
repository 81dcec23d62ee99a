// Wavefront OBJ. Materials, groups, lines and points are passed over.
#include <charconv>
#include <cmath>
#include <sstream>

#include "base/text.hpp"
#include "effect/mesh.hpp"

// Under a name of its own, so that a host may have its own copy.
#define tinyobj virga_tinyobj  // NOLINT(readability-identifier-naming)
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

namespace virga::effect {
namespace {

/// Beyond this, a float cannot hold the square of an area.
constexpr float kFarthestVertex = 1e9f;

/// The same text, with spaces for what the library does not know: a comment at the end of a line,
/// and a backslash that continues one.
std::string plain_obj(std::string_view text) {
  std::string plain(text);
  const auto blank_to = [&](std::size_t from, std::size_t to) {
    std::ranges::fill(std::span(plain).subspan(from, std::min(to, plain.size()) - from), ' ');
  };
  for (std::size_t at = 0; (at = plain.find_first_of("#\\", at)) != std::string::npos; ++at) {
    if (plain[at] == '#') blank_to(at, plain.find_first_of("\r\n", at));
    if (plain.compare(at, 2, "\\\n") == 0) blank_to(at, at + 2);
    if (plain.compare(at, 3, "\\\r\n") == 0) blank_to(at, at + 3);
  }
  return plain;
}

/// Takes what comes before the next of the `separators` off the text, and that too.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

template <class Number>
bool is_wholly(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() &&
         std::isfinite(static_cast<double>(number));
}

/// What is wrong with a line, if anything. Adds a face's triangles to the count.
std::string fault_in_line(std::string_view line, std::size_t& triangles) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view kind = take_until(line, " \t");
  if (kind != "v" && kind != "vn" && kind != "vt" && kind != "f") return {};
  std::size_t words = 0;
  while (!line.empty()) {
    std::string_view word = take_until(line, " \t");
    words += word.empty() ? 0 : 1;
    while (!word.empty()) {
      const std::string_view part = take_until(word, kind == "f" ? "/" : "");
      if (part.empty() || (kind == "f" ? is_wholly<int>(part) : is_wholly<double>(part))) continue;
      return join(quote(part), kind == "f" ? " is not an index" : " is not a number");
    }
  }
  if (kind != "f") return words < (kind == "vt" ? 1u : 3u) ? "it has too few numbers" : "";
  if (words > kMaxFaceCorners)
    return join("a face passes the limit of ", kMaxFaceCorners, " corners");
  triangles += std::max<std::size_t>(words, 2) - 2;
  if (triangles <= kMaxTriangles) return {};
  return join("the mesh passes the limit of ", kMaxTriangles, " triangles");
}

/// The library takes a malformed number for 0, and cutting faces up is slow, so this comes first.
Status check_lines(std::string_view text, std::string_view plain) {
  std::size_t triangles = 0;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string_view before = text.substr(0, plain.size() - rest.size());
    std::string fault = fault_in_line(take_until(rest, "\r\n"), triangles);
    if (fault.empty()) continue;
    return Error{std::move(fault), {}, 1 + static_cast<int>(std::ranges::count(before, '\n'))};
  }
  return {};
}

class ObjReader {
 public:
  ObjReader(std::string_view text, const std::string& plain) : text_(text), stream_(plain) {}

  Result<MeshMaker> read() && {
    tinyobj::callback_t calls;
    calls.vertex_cb = [](void* self, float x, float y, float z, float /*w*/) {
      of(self).positions_.push_back(of(self).checked({x, y, z}));
    };
    calls.normal_cb = [](void* self, float x, float y, float z) {
      of(self).normals_.push_back(of(self).checked({x, y, z}));
    };
    calls.texcoord_cb = [](void* self, float u, float v, float /*w*/) {
      of(self).uvs_.push_back(of(self).checked({u, 1 - v, 0}));
    };
    calls.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      of(self).add_face({corners, static_cast<std::size_t>(count)});
    };
    tinyobj::LoadObjWithCallback(stream_, calls, this);
    if (error_) return *error_;
    if (maker_.triangles() == 0) return Error{"it is not an OBJ file with faces"};
    return std::move(maker_);
  }

 private:
  static ObjReader& of(void* self) { return *static_cast<ObjReader*>(self); }

  /// Also ends the reading.
  void fail(std::string cause) {
    if (error_) return;
    stream_.clear();
    const std::string_view before = text_.substr(0, static_cast<std::size_t>(stream_.tellg()) - 1);
    error_ = Error{std::move(cause), {}, 1 + static_cast<int>(std::ranges::count(before, '\n'))};
    stream_.setstate(std::ios::failbit);
  }

  Vec3 checked(Vec3 v) {
    for (const float x : {v.x, v.y, v.z}) {
      if (!(std::abs(x) <= kFarthestVertex)) fail("a number passes the limit of 1e9");
    }
    return v;
  }

  /// A negative `index` counts back from the latest, and 0 is none.
  static std::optional<Vec3> item(const std::vector<Vec3>& list, int index) {
    const std::ptrdiff_t at = index < 0 ? std::ssize(list) + index : index - 1;
    if (at < 0 || at >= std::ssize(list)) return std::nullopt;
    return list[static_cast<std::size_t>(at)];
  }

  void add_face(std::span<const tinyobj::index_t> indices) {
    std::vector<MeshMaker::Corner> face;
    for (const tinyobj::index_t& index : indices) {
      const std::optional<Vec3> position = item(positions_, index.vertex_index);
      if (!position) {
        return fail(join("a face names vertex ", index.vertex_index, ", but ", positions_.size(),
                         " come before it"));
      }
      // Some exporters name normals and texture coordinates that they never write.
      face.push_back({*position, item(normals_, index.normal_index)});
      if (const auto uv = item(uvs_, index.texcoord_index)) face.back().uv = Vec2{uv->x, uv->y};
    }
    maker_.add_face(face);
  }

  std::string_view text_;
  std::istringstream stream_;
  std::vector<Vec3> positions_, normals_, uvs_;
  MeshMaker maker_;
  std::optional<Error> error_;
};

}  // namespace

Result<MeshMaker> parse_obj(std::string_view bytes) {
  if (bytes.size() > limits::kMeshBytes) return Error{"an OBJ file passes the limit of 16 MiB"};
  const Result<std::string_view> text = as_utf8(bytes);
  if (!text) return text.error();
  const std::string plain = plain_obj(*text);
  if (const Status valid = check_lines(*text, plain); !valid) return valid.error();
  return ObjReader(*text, plain).read();
}

}  // namespace virga::effect

#undef tinyobj
