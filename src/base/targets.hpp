// Which instruction sets Highway compiles for. Include it before any of Highway's headers.
#pragma once

// Sizeless vectors cannot be members of a struct; those processors have fixed-size targets too.
// SSSE3 without SSE4 is too rare to be worth its code.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#endif
