#include "import/layer.hpp"

namespace virga::importer {

Layer::Layer(const std::string& name)
    : keys_(Value::table({{"type", "particles"}, {"name", name}})) {}

void Layer::set(std::string_view key, Value value) { keys_.set(key, std::move(value)); }

std::string Layer::var(const std::string& name, Value value) {
  vars_.set(name, std::move(value));
  return name;
}

std::string Layer::term(const std::string& name, Varied draw) {
  return draw.fixed() ? text_of(draw.mean) : var(name, draw.value());
}

void Layer::affect(Value affector) { affectors_.push_back(std::move(affector)); }

void Layer::affect(const char* type, const char* key, Value value) {
  affect(Value::table({{"type", type}, {key, std::move(value)}}));
}

void Layer::replace(std::string_view key, Value value) { replaced_.set(key, std::move(value)); }

Value Layer::finish() && {
  if (replaced_.entries().size() > 1) affectors_.push_back(std::move(replaced_));
  if (!vars_.entries().empty()) set("vars", std::move(vars_));
  if (!affectors_.empty()) set("affector", Value::list(std::move(affectors_)));
  return std::move(keys_);
}

}  // namespace virga::importer
