#include "import/embedded.hpp"

#define ZLIB_CONST
#include <plist/plist.h>
#include <zlib.h>

#include <array>
#include <cstdint>
#include <memory>

#include "import/limits.hpp"

namespace virga::importer {
namespace {

// libplist offers its base64 decoder only as the reader of a <data> element.
Result<std::string> from_base64(std::string_view text) {
  const std::string xml = "<plist><data>" + std::string(text) + "</data></plist>";
  plist_t node = nullptr;
  plist_from_xml(xml.data(), static_cast<std::uint32_t>(xml.size()), &node);
  const std::unique_ptr<void, decltype(&plist_free)> owner(node, plist_free);
  std::uint64_t size = 0;
  const char* bytes = plist_get_data_ptr(node, &size);
  if (bytes == nullptr || size == 0) return Error{"it is not base64"};
  return std::string(bytes, size);
}

Result<std::string> inflated(std::string_view packed) {
  constexpr int kGzipOrZlib = 32 + MAX_WBITS;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  int status = inflateInit2(&stream, kGzipOrZlib);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);

  std::string bytes;
  std::array<char, 16384> chunk{};
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = static_cast<uInt>(chunk.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (stream.total_out > kUnpackedBytes) {
      return Error{"it unpacks to more than " + limit_text(kUnpackedBytes)};
    }
    bytes.append(chunk.data(), chunk.size() - stream.avail_out);
  }
  if (status == Z_STREAM_END) return bytes;
  return Error{std::string("its compressed data is damaged (") +
               (stream.msg != nullptr ? stream.msg : "it ends early") + ")"};
}

}  // namespace

Result<std::string> unpack_embedded(std::string_view base64) {
  Result<std::string> bytes = from_base64(base64);
  const bool packed = bytes && (bytes->starts_with("\x1f\x8b") || bytes->starts_with('\x78'));
  return packed ? inflated(*bytes) : std::move(bytes);
}

}  // namespace virga::importer
