// In a benchmark a failure throws: no number is better than a wrong one.
#pragma once

#include <stdexcept>
#include <utility>

#include "virga/result.hpp"

namespace virga::bench {

inline void must(const Status& status) {
  if (!status) throw std::runtime_error(status.error().text());
}

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

}  // namespace virga::bench
