#include <algorithm>

#include "virga/effect.hpp"

namespace virga {

Value::Value() = default;
Value::Value(bool flag) : kind_(Kind::Flag), number_(flag ? 1 : 0) {}
Value::Value(double number) : kind_(Kind::Number), number_(number) {}
Value::Value(int number) : Value(static_cast<double>(number)) {}
Value::Value(std::string text) : kind_(Kind::Text), text_(std::move(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}

Value Value::list(std::vector<Value> items) {
  Value value;
  value.kind_ = Kind::List;
  value.items_ = std::move(items);
  return value;
}

Value Value::table(std::vector<Entry> entries) {
  Value value;
  value.kind_ = Kind::Table;
  value.entries_ = std::move(entries);
  return value;
}

std::span<const Value> Value::items() const { return items_; }

std::span<Value> Value::items() { return items_; }

std::span<const Value::Entry> Value::entries() const { return entries_; }

const Value* Value::find(std::string_view key) const {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  return found == entries_.end() ? nullptr : &found->value;
}

Value* Value::find(std::string_view key) {
  return const_cast<Value*>(static_cast<const Value*>(this)->find(key));
}

Value& Value::set(std::string_view key, Value value) {
  if (!is(Kind::Table)) *this = table({});
  if (Value* old = find(key)) {
    *old = std::move(value);
  } else {
    entries_.push_back({std::string(key), std::move(value)});
  }
  return *this;
}

Value& Value::push(Value value) {
  if (!is(Kind::List)) *this = list({});
  items_.push_back(std::move(value));
  return *this;
}

bool Value::operator==(const Value& other) const {
  return kind_ == other.kind_ && number_ == other.number_ && text_ == other.text_ &&
         items_ == other.items_ && entries_.size() == other.entries_.size() &&
         std::ranges::all_of(entries_, [&](const Entry& entry) {
           const Value* twin = other.find(entry.key);
           return twin != nullptr && *twin == entry.value;
         });
}

}  // namespace virga
