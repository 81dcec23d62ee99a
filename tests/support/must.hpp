// A call that fails throws, and so fails its test.
#pragma once

#include <stdexcept>
#include <utility>

#include "virga/result.hpp"

namespace virga::test {

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

inline void must(const Status& status) {
  if (!status) throw std::runtime_error(status.error().text());
}

}  // namespace virga::test
