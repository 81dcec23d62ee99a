// libwebp encodes each frame alone, so that several can be under way. Its own animation encoder
// takes one at a time, and holds the whole file in memory; here the container is streamed.
#include <fmt/core.h>
#include <webp/encode.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "bake/sink.hpp"
#include "common/output.hpp"

namespace virga::bake {
namespace {

constexpr int kLosslessEffort = 1;  ///< Of 9. More takes several times as long, to save a tenth.
constexpr std::size_t kRiffHeader = 12, kVp8xChunk = 18;
constexpr std::uint64_t kLargestRiff = 0xfffffff6;

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

std::string riff_chunk(const std::string& type, const std::string& data) {
  return type + little_endian(data.size(), 4) + data;
}

class WebPSink final : public Sink {
 public:
  WebPSink(const Plan& plan, apps::Draft draft) : plan_(plan), draft_(std::move(draft)) {}

  Status begin() {
    constexpr int kAnimatedWithAlpha = 0x12, kClear = 0, kForEver = 0;
    return draft_.append(riff_chunk("RIFF", "WEBP") +
                         riff_chunk("VP8X", little_endian(kAnimatedWithAlpha, 4) + sides()) +
                         riff_chunk("ANIM", little_endian(kClear, 4) + little_endian(kForEver, 2)));
  }

  Turn encode(int frame, Image picture) override {
    return [this, frame, still = encode_webp(picture, plan_.job.quality)]() -> Status {
      if (!still) return still.error();
      constexpr int kTopLeft = 0, kReplace = 2;
      const bool extended = still->compare(kRiffHeader, 4, "VP8X") == 0;
      const long long duration = plan_.milliseconds(frame + 1) - plan_.milliseconds(frame);
      const std::string chunk =
          riff_chunk("ANMF", little_endian(kTopLeft, 6) + sides() + little_endian(duration, 3) +
                                 little_endian(kReplace, 1) +
                                 still->substr(kRiffHeader + (extended ? kVp8xChunk : 0)));
      if (draft_.size() + chunk.size() > kLargestRiff) {
        return Error{"a WebP file is limited to 4 GiB", plan_.job.output};
      }
      return draft_.append(chunk);
    };
  }

  Result<std::vector<std::string>> finish() override {
    Status status = draft_.write_at(4, little_endian(draft_.size() - 8, 4));
    if (status) status = draft_.commit();
    if (!status) return status.error();
    return std::vector{plan_.job.output};
  }

 private:
  [[nodiscard]] std::string sides() const {
    return little_endian(plan_.job.width - 1, 3) + little_endian(plan_.job.height - 1, 3);
  }

  const Plan& plan_;
  apps::Draft draft_;
};

}  // namespace

Result<std::string> encode_webp(const Image& picture, std::optional<int> quality) {
  WebPConfig config;
  WebPPicture frame;
  if (!WebPConfigInit(&config) || !WebPPictureInit(&frame)) {
    return Error{"libwebp is not the version that this was built for"};
  }
  if (quality) {
    config.quality = static_cast<float>(*quality);
    config.use_sharp_yuv = 1;  // Sparks keep their colour.
  } else {
    WebPConfigLosslessPreset(&config, kLosslessEffort);
  }
  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  frame.use_argb = 1;
  frame.width = picture.width;
  frame.height = picture.height;
  frame.writer = WebPMemoryWrite;
  frame.custom_ptr = &writer;
  const bool done = WebPPictureImportRGBA(&frame, picture.rgba.data(), 4 * picture.width) &&
                    WebPEncode(&config, &frame);
  const int code = frame.error_code;
  std::string bytes(writer.mem, writer.mem + writer.size);
  WebPPictureFree(&frame);
  WebPMemoryWriterClear(&writer);
  if (!done) return Error{fmt::format("cannot encode: libwebp gave error {}", code)};
  return bytes;
}

OpenSink open_webp(const Plan& plan) {
  auto draft = apps::Draft::create(plan.job.output);
  if (!draft) return draft.error();
  auto sink = std::make_unique<WebPSink>(plan, *std::move(draft));
  if (const Status status = sink->begin(); !status) return status.error();
  return {std::move(sink)};
}

}  // namespace virga::bake
