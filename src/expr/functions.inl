// The functions that a graph calls, in the common subset of C++ and GLSL. The evaluator compiles
// this text with Real and Word as SIMD vectors, the host as scalars, and the shader printer copies
// the paragraphs that a shader uses, so that all three do the same arithmetic.

// cos(2 pi x), to 2e-7.
inline Real cos_turns(Real x) {
  Real t = 0.25f - abs(x - roundEven(x));
  Real s = t * t;
  return t * (6.283185f + s * (-41.341652f + s * (81.601006f + s * (-76.549774f + s * 39.536617f))));
}

inline Real power_of_two(Real x) {
  Real y = min(max(x, -126.0f), 127.0f);
  Real n = floor(y + 0.5f);
  Real f = y - n;
  Real high = 0.009618437f + f * (0.0013398881f + f * 0.00015353372f);
  Real low = 0.6931472f + f * (0.24022648f + f * (0.055503324f + f * high));
  return (1.0f + f * low) * uintBitsToFloat(to_word(n + 127.0f) << 23);
}

inline Real log_of_two(Real x) {
  Word bits = floatBitsToUint(max(x, 1e-37f));
  Word exponent = (bits + 0x004afb0du) >> 23;
  Real m = uintBitsToFloat(bits + 0x3f800000u - (exponent << 23));
  Real t = (m - 1.0f) / (m + 1.0f);
  Real s = t * t;
  Real series = 2.88539f + s * (0.96180075f + s * (0.57658416f + s * 0.4342643f));
  return (to_real(exponent) - 127.0f) + t * series;
}

// (z - 1 + exp(-z)) / z^2 for z up to 1, where that formula cancels.
inline Real drift_series(Real z) {
  Real high = -0.0083041f + z * (0.001327851f - z * 0.00013855632f);
  return 0.5f + z * (-0.16666624f + z * (0.041660476f + z * high));
}

// (1 - exp(-z)) / z: the part of its free travel that a body covers under drag.
inline Real coast(Real z) {
  Real large = (1.0f - power_of_two(z * -1.442695f)) / max(z, 1.0f);
  return pick(z < 1.0f, 1.0f - z * drift_series(z), large);
}

// (1 - coast(z)) / z: the same for travel under a force, which is 1/2 without drag.
inline Real drift(Real z) {
  Real w = max(z, 1.0f);
  Real large = (1.0f - (1.0f - power_of_two(z * -1.442695f)) / w) / w;
  return pick(z < 1.0f, drift_series(z), large);
}

// The finaliser of MurmurHash3.
inline Word hash(Word x) {
  Word a = (x ^ (x >> 16)) * 0x85ebca6bu;
  Word b = (a ^ (a >> 13)) * 0xc2b2ae35u;
  return b ^ (b >> 16);
}

// A whole number below 2^24. Multiply-shift hashing: each odd `stream` draws its own from one key.
inline Real draw(Word key, Word stream) {
  return to_real((key * stream) >> 8);
}

// Four values in 0..1 as bytes. Adding 2^23 rounds a float and leaves the result in its low bits.
inline Word pack(Real r, Real g, Real b, Real a) {
  Word low = floatBitsToUint(r * 255.0f + 8388608.0f) & 0xffu;
  return low | (floatBitsToUint(g * 255.0f + 8388608.0f) << 8) |
         (floatBitsToUint(b * 255.0f + 8388608.0f) << 16) |
         (floatBitsToUint(a * 255.0f + 8388608.0f) << 24);
}
