// XML goes through pugixml and not libplist, which refuses slips that real files have, such as text
// in a <real> or after the last tag, and reports no lines.
#include "import/property_list.hpp"

#include <cstddef>
#include <cstdint>
#include <pugixml.hpp>

#include "import/binary_plist.hpp"
#include "import/words.hpp"

namespace virga::importer {
namespace {

// Turns pugixml's offsets, which count bytes of the text as UTF-8, into lines of the file.
class Lines {
 public:
  Lines(std::string_view bytes, pugi::xml_encoding encoding) : rest_(bytes), encoding_(encoding) {}

  // Offsets must come in rising order.
  int at(std::ptrdiff_t offset) {
    while (offset_ < offset && rest_.size() >= unit_size()) {
      const std::uint32_t unit = next_unit();
      if (unit == '\r' || (unit == '\n' && last_ != '\r')) ++line_;
      offset_ += utf8_size(unit);
      last_ = unit;
    }
    return line_;
  }

 private:
  [[nodiscard]] std::size_t unit_size() const {
    if (encoding_ == pugi::encoding_utf16_le || encoding_ == pugi::encoding_utf16_be) return 2;
    return encoding_ == pugi::encoding_utf32_le || encoding_ == pugi::encoding_utf32_be ? 4 : 1;
  }

  [[nodiscard]] int utf8_size(std::uint32_t unit) const {
    if (unit < 0x80 || encoding_ == pugi::encoding_utf8) return 1;
    const bool half_of_a_pair = unit >= 0xd800 && unit < 0xe000;
    if (unit < 0x800 || half_of_a_pair) return 2;
    return unit < 0x10000 ? 3 : 4;
  }

  std::uint32_t next_unit() {
    const bool big = encoding_ == pugi::encoding_utf16_be || encoding_ == pugi::encoding_utf32_be;
    const std::size_t size = unit_size();
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < size; ++i) {
      unit = unit << 8 | static_cast<unsigned char>(rest_[big ? i : size - 1 - i]);
    }
    rest_.remove_prefix(size);
    return unit;
  }

  std::string_view rest_;
  pugi::xml_encoding encoding_;
  std::ptrdiff_t offset_ = 0;
  std::uint32_t last_ = 0;
  int line_ = 1;
};

std::string value_text(pugi::xml_node node) {
  std::string tag = node.name();
  if (tag == "true" || tag == "false") return tag;
  if (tag == "dict" || tag == "array") return "<" + tag + ">";
  return node.text().get();
}

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

Result<Lines> load_xml(pugi::xml_document& document, std::string_view bytes, const char* not_xml) {
  const pugi::xml_parse_result parsed = document.load_buffer(
      bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  Lines lines(bytes, parsed.encoding);
  if (parsed.status == pugi::status_no_document_element) {
    return Error{bytes.empty() ? "the file is empty" : not_xml};
  }
  if (!parsed) {
    return Error{std::string("broken XML: ") + parsed.description(), {}, lines.at(parsed.offset)};
  }
  return lines;
}

Result<PropertyList> read_xml(std::string_view bytes) {
  pugi::xml_document document;
  Result<Lines> lines = load_xml(document, bytes, "not an XML or binary property list");
  if (!lines) return lines.error();
  const pugi::xml_node dict = document.child("plist").child("dict");
  if (dict.empty()) {
    return Error{"not a particle file: expected a <dict> inside a <plist>",
                 {},
                 lines->at(document.document_element().offset_debug())};
  }

  PropertyList properties;
  for (const pugi::xml_node key : dict.children("key")) {
    pugi::xml_node value = key.next_sibling();
    while (!value.empty() && value.type() != pugi::node_element) value = value.next_sibling();
    if (value.empty() || std::string_view(value.name()) == "key") continue;
    properties[key.text().get()] = {value_text(value), lines->at(value.offset_debug())};
  }
  return properties;
}

}  // namespace

Result<PropertyList> read_emitter_config(std::string_view bytes) {
  pugi::xml_document document;
  Result<Lines> lines = load_xml(document, bytes, "not XML");
  if (!lines) return lines.error();
  const pugi::xml_node root = document.document_element();
  if (lower_case(root.name()) != "particleemitterconfig") {
    return Error{"not a particle file: expected a <particleEmitterConfig>",
                 {},
                 lines->at(root.offset_debug())};
  }

  constexpr std::size_t kLongestName = 64;
  PropertyList properties;
  for (const pugi::xml_node element : root.children()) {
    const std::string name = element.name();
    if (name.empty() || name.size() > kLongestName) continue;
    const int line = lines->at(element.offset_debug());
    properties[lower_case(name)] = {element.text().get(), line, name};
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string part = lower_case(attribute.name());
      const bool whole = part == "value";
      properties[lower_case(whole ? name : name + part)] = {trimmed(attribute.value()), line,
                                                            whole ? name : name + " " + part};
    }
  }
  return properties;
}

Result<PropertyList> read_property_list(std::string_view bytes) {
  if (!is_binary_plist(bytes)) return read_xml(bytes);

  const Result<std::string> xml = binary_plist_to_xml(bytes);
  if (!xml) return xml.error();
  Result<PropertyList> properties = read_xml(*xml);
  if (!properties) return Error{properties.error().message};
  for (auto& [key, property] : *properties) property.line = 0;
  return properties;
}

}  // namespace virga::importer
