// How Virga reports failure. No exception crosses the API.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace virga {

/// What went wrong, and where.
struct Error {
  std::string message{};  ///< The cause. Names the key or argument at fault.
  std::string file{};     ///< Empty if no file is involved.
  int line = 0;           ///< From 1; 0 if there is none.
  bool stale = false;     ///< Whether an id was null, or had outlived what it named.

  /// "file:line: message", without the parts that are unknown.
  [[nodiscard]] std::string text() const;
};

/// A value, or the reason that there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }

  /// The value. Only for a result that tests true.
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

  /// Empty for a result that tests true.
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

/// Success, or the reason that a call changed nothing.
class Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_.has_value(); }

  /// Only for a status that tests false.
  [[nodiscard]] const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

}  // namespace virga
