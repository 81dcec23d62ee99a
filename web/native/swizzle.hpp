// Included before the loops over particles. Highway 1.0 shuffles WebAssembly's vectors a byte at a
// time, for engines from before the instruction was final. This overload wins over its own.
#pragma once

#include <wasm_simd128.h>

#include <cstddef>

namespace hwy::N_WASM {

template <typename T, size_t N>
class Vec128;

template <typename T, size_t N, typename TI, size_t NI>
requires(sizeof(T) * N == 16)
    [[gnu::always_inline]] inline Vec128<TI, NI> TableLookupBytes(const Vec128<T, N> bytes,
                                                                  const Vec128<TI, NI> from) {
  return Vec128<TI, NI>{wasm_i8x16_swizzle(bytes.raw, from.raw)};
}

}  // namespace hwy::N_WASM
