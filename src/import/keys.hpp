// The settings of a Particle Designer file, in either of its two forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/numbers.hpp"
#include "import/property_list.hpp"
#include "virga/result.hpp"

namespace virga::importer {

/// Reads values by key. Reading goes on after a bad value, and the first error is kept.
class Keys {
 public:
  /// With `any_case`, the properties' keys are in lower case.
  Keys(PropertyList properties, std::string path, bool any_case = false);

  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
  [[nodiscard]] std::string_view text(std::string_view key) const;

  double number(const std::string& key);
  /// Editors hold floats and print them as doubles: 0.1 arrives as 0.10000000149011612.
  double real(const std::string& key) { return rounded(number(key), 7); }
  double whole(const std::string& key) { return std::trunc(number(key)); }

  Varied varied(const std::string& key, const std::string& variance_key) {
    return {real(key), real(variance_key)};
  }
  Varied varied(const std::string& key) { return varied(key, key + "Variance"); }

  void fail(std::string_view key, const std::string& cause);
  void warn(std::string_view key, const std::string& cause);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

 private:
  [[nodiscard]] const Property* find(std::string_view key) const;
  [[nodiscard]] Error about(std::string_view key, const std::string& cause) const;

  PropertyList properties_;
  std::string path_;
  bool any_case_;
  std::optional<Error> error_;
  std::vector<Error> warnings_;
};

}  // namespace virga::importer
