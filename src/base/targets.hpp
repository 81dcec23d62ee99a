// Which instruction sets Highway compiles for. Include it before any of Highway's headers.
#pragma once

// Sizeless vectors cannot be members of a struct; those processors have fixed-size targets too.
// SSSE3 without SSE4 is too rare to be worth its code.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#endif

// That leaves Arm one target, so there is nothing to choose at run time. Were Highway to choose,
// GCC would compile it with extra features, and refuse to inline it into a std::array's
// constructor.
#if defined(__aarch64__) && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
