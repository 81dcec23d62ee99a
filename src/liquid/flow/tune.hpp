#pragma once
#include <cstdlib>
inline float tune_get(const char* n, float d) {
  const char* s = std::getenv(n);
  return s ? std::atof(s) : d;
}
#define TUNE(name, d) inline const float name = tune_get(#name, d)
