#include "import/keys.hpp"

#include <utility>

#include "import/words.hpp"

namespace virga::importer {

Keys::Keys(PropertyList properties, std::string path, bool any_case)
    : properties_(std::move(properties)), path_(std::move(path)), any_case_(any_case) {}

std::string_view Keys::text(std::string_view key) const {
  const Property* property = find(key);
  return property == nullptr ? std::string_view() : property->text;
}

double Keys::number(const std::string& key) {
  const std::string_view digits = text(key);
  if (digits.empty() || digits == "false") return 0;
  if (digits == "true") return 1;
  if (digits.starts_with("__") && digits.ends_with("__")) {
    warn(key, "is the editor's placeholder " + in_quotes(digits) + ", which counts as 0");
    return 0;
  }
  const Result<double> value = parse_number(digits);
  if (!value) fail(key, value.error().message);
  return value ? *value : 0;
}

void Keys::fail(std::string_view key, const std::string& cause) {
  if (!error_) error_ = about(key, cause);
}

void Keys::warn(std::string_view key, const std::string& cause) {
  warnings_.push_back(about(key, cause));
}

const Property* Keys::find(std::string_view key) const {
  const auto found = any_case_ ? properties_.find(lower_case(key)) : properties_.find(key);
  return found == properties_.end() ? nullptr : &found->second;
}

Error Keys::about(std::string_view key, const std::string& cause) const {
  const Property* property = find(key);
  if (property != nullptr && !property->label.empty()) key = property->label;
  return {std::string("`").append(key).append("` ") + cause, path_,
          property == nullptr ? 0 : property->line};
}

}  // namespace virga::importer
