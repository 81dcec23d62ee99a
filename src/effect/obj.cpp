// Wavefront OBJ. Materials, groups, lines and points are passed over.
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "effect/mesh.hpp"

namespace virga::effect {
namespace {

/// Beyond this, a float cannot hold the square of an area.
constexpr float kFarthestVertex = 1e9f;

/// The same text, with spaces for each comment, and for a backslash that continues a line.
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
std::optional<Number> number_of(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return std::isfinite(static_cast<double>(number)) ? std::optional(number) : std::nullopt;
}

/// Empty at the line's end.
std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return take_until(line, " \t");
}

/// Each call returns what is wrong with a line, if anything.
class ObjReader {
 public:
  std::string read(std::string_view line) {
    const std::string_view kind = take_word(line);
    if (kind == "v") return read_vector(line, 3, positions_);
    if (kind == "vn") return read_vector(line, 3, normals_);
    if (kind == "vt") return read_vector(line, 1, uvs_);
    return kind == "f" ? read_face(line) : "";
  }

  MeshMaker maker;

 private:
  static std::string read_vector(std::string_view line, std::size_t least,
                                 std::vector<Vec3>& into) {
    std::array<float, 3> numbers{};
    std::size_t count = 0;
    for (std::string_view word; !(word = take_word(line)).empty(); ++count) {
      const std::optional<double> number = number_of<double>(word);
      if (!number) return join(quote(word), " is not a number");
      if (count >= numbers.size()) continue;
      if (std::abs(*number) > kFarthestVertex) return "a number passes the limit of 1e9";
      numbers[count] = static_cast<float>(*number);
    }
    if (count < least) return "it has too few numbers";
    into.push_back({numbers[0], numbers[1], numbers[2]});
    return {};
  }

  /// A negative `index` counts back from the latest, and 0 is none.
  static std::optional<Vec3> item(const std::vector<Vec3>& list, int index) {
    const std::ptrdiff_t at = index < 0 ? std::ssize(list) + index : index - 1;
    if (at < 0 || at >= std::ssize(list)) return std::nullopt;
    return list[static_cast<std::size_t>(at)];
  }

  std::string read_face(std::string_view line) {
    face_.clear();
    for (std::string_view word; !(word = take_word(line)).empty();) {
      if (face_.size() == kMaxFaceCorners) {
        return join("a face passes the limit of ", kMaxFaceCorners, " corners");
      }
      std::array<int, 3> indices{};  // Of the position, the texture's point and the normal.
      for (int& index : indices) {
        const std::string_view part = take_until(word, "/");
        const std::optional<int> number = part.empty() ? 0 : number_of<int>(part);
        if (!number) return join(quote(part), " is not an index");
        index = *number;
      }
      const std::optional<Vec3> position = item(positions_, indices[0]);
      if (!position) {
        return join("a face names vertex ", indices[0], ", but ", positions_.size(),
                    " come before it");
      }
      // Some exporters name normals and texture coordinates that they never write.
      face_.push_back({*position, item(normals_, indices[2])});
      if (const auto uv = item(uvs_, indices[1])) face_.back().uv = Vec2{uv->x, 1 - uv->y};
    }
    triangles_ += std::max<std::size_t>(face_.size(), 2) - 2;
    if (triangles_ > kMaxTriangles) {
      return join("the mesh passes the limit of ", kMaxTriangles, " triangles");
    }
    maker.add_face(face_);
    return {};
  }

  std::vector<Vec3> positions_, normals_, uvs_;
  std::vector<MeshMaker::Corner> face_;
  std::size_t triangles_ = 0;
};

}  // namespace

Result<MeshMaker> parse_obj(std::string_view bytes) {
  if (bytes.size() > limits::kMeshBytes) return Error{"an OBJ file passes the limit of 16 MiB"};
  const Result<std::string_view> text = as_utf8(bytes);
  if (!text) return text.error();
  const std::string plain = plain_obj(*text);
  ObjReader reader;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string_view before = text->substr(0, plain.size() - rest.size());
    std::string fault = reader.read(take_until(rest, "\r\n"));
    if (fault.empty()) continue;
    return Error{std::move(fault), {}, 1 + static_cast<int>(std::ranges::count(before, '\n'))};
  }
  if (reader.maker.triangles() == 0) return Error{"it is not an OBJ file with faces"};
  return std::move(reader.maker);
}

}  // namespace virga::effect
