// Pairs of operations that a kernel runs in one loop, which saves a store and a load for each lane.
// Nothing is rounded differently.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "expr/op.hpp"

namespace virga::expr {

/// What an instruction does: an `Op`, or `kOps` plus the place of a fusion.
using Code = std::uint8_t;

/// `outer`, with the result of `inner` as its first argument. It takes the arguments of `inner`,
/// and then the rest of those of `outer`.
struct Fusion {
  Op outer;
  Code inner;
};

constexpr Code code_of(Op op) { return static_cast<Code>(op); }

inline constexpr Code kDrawTimes = kOps, kMultiplyAdd = kOps + 1, kProduct = kOps + 2,
                      kSubtractMultiply = kOps + 3, kShiftedCos = kOps + 4, kSignedDraw = kOps + 5,
                      kSignedDrawTimes = kOps + 6;

inline constexpr Fusion kFusions[] = {
    {Op::Multiply, code_of(Op::Draw)},
    {Op::Add, code_of(Op::Multiply)},
    {Op::Multiply, code_of(Op::Multiply)},
    {Op::Multiply, code_of(Op::Subtract)},
    {Op::Cos, code_of(Op::Add)},
    {Op::ToReal, code_of(Op::WordMultiply)},
    {Op::Multiply, kSignedDraw},
    {Op::Add, kSignedDrawTimes},
    {Op::Add, kDrawTimes},
    {Op::Max, kMultiplyAdd},
    {Op::Add, kProduct},
    {Op::Sqrt, kSubtractMultiply},
    {Op::Multiply, kShiftedCos},
    {Op::Multiply, code_of(Op::Cos)},
    {Op::Multiply, code_of(Op::Add)},
    {Op::Add, code_of(Op::Add)},
    {Op::Min, code_of(Op::Max)},
    {Op::Min, code_of(Op::Multiply)},
    {Op::Hash, code_of(Op::WordAdd)},
    {Op::ToReal, code_of(Op::WordSubtract)},
};

inline constexpr std::size_t kCodes = kOps + std::size(kFusions);

// What a `Seldom` becomes. A list is a register of lane numbers, followed by their count.
inline constexpr Code kList = kCodes;         ///< The lanes in which a is not 0.
inline constexpr Code kGather = kCodes + 1;   ///< The lanes of b that list a names, side by side.
inline constexpr Code kScatter = kCodes + 2;  ///< c, with b's lanes put back where list a says.

constexpr int arity_of(Code code) {
  if (code >= kList) return code - kList + 1;
  if (code < kOps) return arity(static_cast<Op>(code));
  return arity_of(kFusions[code - kOps].inner) + arity(kFusions[code - kOps].outer) - 1;
}

}  // namespace virga::expr
