#include "import/binary_plist.hpp"

#include <plist/plist.h>

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "effect/limits.hpp"
#include "import/limits.hpp"

namespace virga::importer {
namespace {

// Objects refer to each other by number, and libplist copies an object for every reference, with no
// limit of its own. A few hundred bytes can so stand for terabytes: they are measured first.
class Measure {
 public:
  explicit Measure(std::string_view bytes) : bytes_(bytes) {}

  bool fits() { return fits(number(trailer_ + 16, 8), 0); }

 private:
  static constexpr std::uint64_t kBytesOfANode = 256;
  static constexpr std::uint64_t kData = 4, kWideText = 6, kArray = 10, kDict = 13;

  // Big-endian. Bytes outside the file read as 0; libplist refuses such a file.
  [[nodiscard]] std::uint64_t number(std::uint64_t at, std::uint64_t size) const {
    std::uint64_t value = 0;
    for (std::uint64_t i = at; i - at < size && i < bytes_.size(); ++i) {
      value = value << 8 | static_cast<unsigned char>(bytes_[i]);
    }
    return value;
  }

  bool spend(std::uint64_t bytes) {
    if (bytes > budget_) return false;
    budget_ -= bytes;
    return true;
  }

  bool fits(std::uint64_t object, int depth) {
    if (depth > limits::kNesting || !spend(kBytesOfANode)) return false;
    std::uint64_t at = number(offsets_ + object * offset_size_, offset_size_);
    const std::uint64_t marker = number(at++, 1), kind = marker >> 4;
    std::uint64_t count = marker & 15;
    if (count == 15) {
      const std::uint64_t size = std::uint64_t{1} << (number(at++, 1) & 7);
      count = number(at, size);
      at += size;
    }
    if (kind >= kData && kind <= kWideText) return spend(count);
    if (kind < kArray) return true;
    if (!spend(count)) return false;
    for (std::uint64_t i = 0; i < (kind == kDict ? 2 * count : count); ++i) {
      if (!fits(number(at + i * reference_size_, reference_size_), depth + 1)) return false;
    }
    return true;
  }

  std::string_view bytes_;
  std::uint64_t trailer_ = bytes_.size() - 32;
  std::uint64_t offset_size_ = number(trailer_ + 6, 1);
  std::uint64_t reference_size_ = number(trailer_ + 7, 1);
  std::uint64_t offsets_ = number(trailer_ + 24, 8);
  std::uint64_t budget_ = kUnpackedBytes;
};

}  // namespace

Result<std::string> binary_plist_to_xml(std::string_view bytes) {
  if (!Measure(bytes).fits()) {
    return Error{"the binary property list is damaged, nests deeper than " +
                 std::to_string(limits::kNesting) + " levels or unpacks to more than " +
                 limit_text(kUnpackedBytes)};
  }
  plist_t root = nullptr;
  plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &root);
  if (root == nullptr) return Error{"the binary property list is damaged"};
  const std::unique_ptr<void, decltype(&plist_free)> root_owner(root, plist_free);

  char* xml = nullptr;
  std::uint32_t size = 0;
  plist_to_xml(root, &xml, &size);
  const std::unique_ptr<char, decltype(&std::free)> xml_owner(xml, std::free);
  return std::string(xml, xml + size);
}

}  // namespace virga::importer
