#include "import/fixture.hpp"

#define ZLIB_CONST
#include <gtest/gtest.h>
#include <zlib.h>

#include <array>

namespace virga::import_test {
namespace {

std::string deflated(std::string_view bytes, int window_bits) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, 8, Z_RLE);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string png_chunk(const std::string& name, const std::string& content) {
  const std::string body = name + content;
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return big_endian(content.size(), 4) + body + big_endian(sum, 4);
}

}  // namespace

Keys emitter(const Keys& changes) {
  Keys keys{{"maxParticles", "100"},        {"particleLifespan", "2"},    {"duration", "-1"},
            {"startParticleSize", "10"},    {"finishParticleSize", "10"}, {"blendFuncSource", "1"},
            {"blendFuncDestination", "771"}};
  for (const std::string channel : {"Red", "Green", "Blue", "Alpha"}) {
    keys["startColor" + channel] = keys["finishColor" + channel] = "1";
  }
  for (const auto& [key, value] : changes) keys[key] = value;
  return keys;
}

std::string plist(const Keys& keys) {
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n";
  for (const auto& [key, value] : keys) {
    const std::string tag = key.starts_with("texture") || key == "configName" ? "string" : "real";
    text += "<key>" + key + "</key>";
    text += value.starts_with('<') ? value : "<" + tag + ">" + value + "</" + tag + ">";
    text += "\n";
  }
  return text + "</dict>\n</plist>\n";
}

Result<Effect> open_in(const Files& files, const std::string& path, OpenDef def) {
  def.reader = [&](const std::string& name) -> Result<std::string> {
    const auto found = files.find(name);
    if (found == files.end()) return Error{"no such file", name};
    return found->second;
  };
  def.lister = [&](const std::string& folder, bool deep) {
    std::vector<std::string> paths;
    for (const auto& [name, bytes] : files) {
      if (name.starts_with(folder) && (deep || name.find('/', folder.size()) == name.npos))
        paths.push_back(name);
    }
    return paths;
  };
  return open_effect(path, def);
}

Effect imported(const Keys& changes, const Files& beside) {
  Files files{{kPath, plist(emitter(changes))}};
  for (const auto& [name, bytes] : beside) files["fx/" + name] = bytes;
  Result<Effect> effect = open_in(files);
  EXPECT_TRUE(effect) << effect.error().text();
  return effect ? *std::move(effect) : Effect{};
}

const Value& layer_of(const Effect& effect) {
  static const Value none;
  const Value* layers = effect.root.find("layer");
  return layers == nullptr ? none : layers->items().front();
}

std::string warnings_of(const Effect& effect) {
  std::string text;
  for (const Error& warning : effect.warnings) text += warning.text() + "\n";
  return text;
}

std::vector<std::vector<Particle>> play(const Effect& effect, const std::vector<int>& frames,
                                        std::uint64_t seed) {
  std::vector<std::vector<Particle>> seen(frames.size());
  World world;
  const Result<EffectId> id = world.load(effect);
  EXPECT_TRUE(id) << id.error().text() << "\n" << write_effect(effect);
  if (!id) return seen;
  const InstanceId instance = world.play(*id, {.seed = seed, .keep = true});
  for (std::size_t i = 0; i < frames.size(); ++i) {
    EXPECT_TRUE(world.advance((frames[i] - (i == 0 ? 0 : frames[i - 1])) / 60.0));
    Result<std::vector<Particle>> particles = world.read(instance);
    EXPECT_TRUE(particles) << particles.error().text();
    if (particles) seen[i] = *std::move(particles);
  }
  return seen;
}

std::vector<Particle> play_to(const Effect& effect, int frame) { return play(effect, {frame})[0]; }

std::string png(PngType type, const std::vector<Bytes>& rows, int depth,
                const std::vector<Bytes>& palette) {
  std::string file = "\x89PNG\r\n\x1a\n";
  file += png_chunk("IHDR", big_endian(1, 4) + big_endian(rows.size(), 4) + big_endian(depth, 1) +
                                big_endian(static_cast<int>(type), 1) + big_endian(0, 3));
  std::string colors, alphas, pixels;
  for (const Bytes& entry : palette) {
    colors.append(entry.begin(), entry.begin() + 3);
    alphas += static_cast<char>(entry[3]);
  }
  if (!palette.empty()) file += png_chunk("PLTE", colors) + png_chunk("tRNS", alphas);
  for (const Bytes& row : rows) pixels += '\0' + std::string(row.begin(), row.end());
  return file + png_chunk("IDAT", zlib(pixels)) + png_chunk("IEND", "");
}

std::string tiff(const std::vector<Bytes>& rows, std::uint32_t extra, std::uint32_t width) {
  std::string pixels;
  for (const Bytes& row : rows) pixels.append(row.begin(), row.end());
  const std::size_t samples = rows.front().size();
  std::map<int, std::uint64_t> tags{{256, width},   {257, rows.size()}, {258, 8},
                                    {259, 1},       {262, 2},           {273, 8},
                                    {277, samples}, {278, rows.size()}, {279, pixels.size()}};
  if (samples == 4) tags[338] = extra;

  constexpr int kShort = 3;
  std::string file = "MM" + big_endian(42, 2) + big_endian(8 + pixels.size(), 4) + pixels;
  file += big_endian(tags.size(), 2);
  for (const auto& [tag, value] : tags) {
    file += big_endian(tag, 2) + big_endian(kShort, 2) + big_endian(1, 4);
    file += big_endian(value << 16, 4);
  }
  return file + big_endian(0, 4);
}

std::string gzip(std::string_view bytes) { return deflated(bytes, 16 + MAX_WBITS); }
std::string zlib(std::string_view bytes) { return deflated(bytes, MAX_WBITS); }

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::array<unsigned char, 3> group{};
    const std::size_t count = bytes.copy(reinterpret_cast<char*>(group.data()), 3, at);
    const int bits = group[0] << 16 | group[1] << 8 | group[2];
    for (std::size_t i = 0; i < 4; ++i)
      text += i > count ? '=' : kDigits[bits >> (18 - 6 * i) & 63];
  }
  return text;
}

std::string big_endian(std::uint64_t number, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(number >> 8 * size);
  return bytes;
}

}  // namespace virga::import_test
