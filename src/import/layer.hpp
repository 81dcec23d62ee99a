// A particle layer as an importer puts it together.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/numbers.hpp"
#include "virga/effect.hpp"

namespace virga::importer {

class Layer {
 public:
  explicit Layer(const std::string& name);

  void set(std::string_view key, Value value);

  /// Declares a var, and returns its name.
  std::string var(const std::string& name, Value value);

  /// A draw as part of an expression: its number if it has only one, or else a var.
  std::string term(const std::string& name, Varied draw);

  void affect(Value affector);
  void affect(const char* type, const char* key, Value value);

  /// Adds a key to the `set` affector that comes last.
  void replace(std::string_view key, Value value);

  Value finish() &&;

 private:
  Value keys_;
  Value vars_ = Value::table({});
  Value replaced_ = Value::table({{"type", "set"}});
  std::vector<Value> affectors_;
};

}  // namespace virga::importer
