// The loops behind a kernel's instructions, compiled once for each instruction set.
#include <algorithm>
#include <cstring>
#include <utility>

#include "expr/kernel.hpp"

// Sizeless vectors cannot be members of a struct; those processors have fixed-size targets too.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "expr/machine.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::expr::HWY_NAMESPACE {
namespace {

#include "expr/lanes.inl"

#include "expr/functions.inl"

using Table = std::span<const std::uint32_t>;

HWY_INLINE Word load(const std::uint32_t* from) { return hn::Load(kWords, from); }
HWY_INLINE void store(Word x, std::uint32_t* to) { hn::Store(x.v, kWords, to); }

template <Op Operation>
HWY_INLINE Real of_reals(Real a, Real b, Real c) {
  if constexpr (Operation == Op::Add) return a + b;
  if constexpr (Operation == Op::Subtract) return a - b;
  if constexpr (Operation == Op::Multiply) return a * b;
  if constexpr (Operation == Op::Divide) return a / b;
  if constexpr (Operation == Op::Min) return min(a, b);
  if constexpr (Operation == Op::Max) return max(a, b);
  if constexpr (Operation == Op::Abs) return abs(a);
  // Adding 0 settles the sign of a zero, on which the emulated floors differ.
  if constexpr (Operation == Op::Floor) return floor(a) + 0.0f;
  if constexpr (Operation == Op::Fract) return a - floor(a) + 0.0f;
  if constexpr (Operation == Op::Sqrt) return hn::Sqrt(max(a, 0.0f).v);
  if constexpr (Operation == Op::Less) return truth(a < b);
  if constexpr (Operation == Op::LessEqual) return truth(hn::Le(a.v, b.v));
  if constexpr (Operation == Op::Equal) return truth(hn::Eq(a.v, b.v));
  if constexpr (Operation == Op::Sin) return sin_turns(a);
  if constexpr (Operation == Op::Exp2) return power_of_two(a);
  if constexpr (Operation == Op::Log2) return log_of_two(a);
  if constexpr (Operation == Op::Coast) return coast(a);
  if constexpr (Operation == Op::Drift) return drift(a);
  if constexpr (Operation == Op::Select) return pick(hn::Eq(a.v, hn::Zero(kReals)), c, b);
  if constexpr (Operation == Op::MultiplyAdd) return a * b + c;
  return min(max(a, b), c);  // Op::Clamp
}

template <Op Operation>
HWY_INLINE Word of_words(Word a, Word b, Word c, Word d) {
  const Real x = uintBitsToFloat(a);
  const Real y = uintBitsToFloat(b);
  const Real z = uintBitsToFloat(c);
  const Real w = uintBitsToFloat(d);
  if constexpr (Operation == Op::WordAdd) return a + b;
  if constexpr (Operation == Op::WordSubtract) return a - b;
  if constexpr (Operation == Op::WordMultiply) return a * b;
  if constexpr (Operation == Op::WordAnd) return a & b;
  if constexpr (Operation == Op::WordEqual) {
    return floatBitsToUint(truth(hn::RebindMask(kReals, hn::Eq(a.v, b.v))));
  }
  if constexpr (Operation == Op::Hash) return hash(a);
  if constexpr (Operation == Op::Draw) return floatBitsToUint(draw(a, b));
  if constexpr (Operation == Op::DrawBetween) return floatBitsToUint(draw(a, b) * z + w);
  if constexpr (Operation == Op::Pack) return pack(x, y, z, w);
  if constexpr (Operation == Op::ToReal) return floatBitsToUint(to_real(a));
  // Processors differ on what a NaN or an overflow converts to.
  if constexpr (Operation == Op::ToWord) return to_word(min(max(x, -2e9f), 2e9f));
  return floatBitsToUint(of_reals<Operation>(x, y, z));
}

/// An instruction's argument. A uniform one is read once, before the loop.
template <bool Uniform>
class Argument {
 public:
  HWY_INLINE explicit Argument(const std::uint32_t* words) : words_(words), first_(load(words)) {}
  HWY_INLINE Word operator[](std::size_t lane) const {
    return Uniform ? first_ : load(words_ + lane);
  }

 private:
  const std::uint32_t* words_;
  Word first_;
};

template <Op Operation, unsigned Uniform>
HWY_FLATTEN void arithmetic(const Instruction& in, std::uint32_t* memory, Table /*table*/,
                            std::size_t count) {
  const Argument<(Uniform & 1) != 0> a(memory + in.args[0]);
  const Argument<(Uniform & 2) != 0> b(memory + in.args[1]);
  const Argument<(Uniform & 4) != 0> c(memory + in.args[2]);
  const Argument<(Uniform & 8) != 0> d(memory + in.args[3]);
  std::uint32_t* out = memory + in.result;
  constexpr std::size_t kStep = std::min(kGroup, 2 * kLanes);
  for (std::size_t group = 0; group < count; group += kStep) {
    for (std::size_t i = group; i < group + kStep; i += kLanes) {
      store(of_words<Operation>(a[i], b[i], c[i], d[i]), out + i);
    }
  }
}

/// Lanes past the last particle hold leftovers, so no address is trusted.
HWY_INLINE std::uint32_t word_at(Table table, std::uint32_t address, std::uint32_t word) {
  return table[std::min(std::size_t{address} * 4 + word, table.size() - 1)];
}

void fetch(const Instruction& in, std::uint32_t* memory, Table table, std::size_t count) {
  const std::uint32_t* addresses = memory + in.args[0];
  std::uint32_t* out = memory + in.result;
  const std::uint32_t word = in.immediate;
  for (std::size_t i = 0; i < count; i += kLanes) {
    // Neighbours were born together, and mostly read the same row.
    if (hn::AllTrue(kWords, hn::Eq(load(addresses + i).v, hn::Set(kWords, addresses[i])))) {
      store(word_at(table, addresses[i], word), out + i);
    } else {
      for (std::size_t k = i; k < i + kLanes; ++k) out[k] = word_at(table, addresses[k], word);
    }
  }
}

void search(const Instruction& in, std::uint32_t* memory, Table table, std::size_t count) {
  const auto arg = [&](std::size_t which, std::size_t lane) {
    return memory[in.args[which] + ((in.uniform >> which & 1) != 0 ? 0 : lane)];
  };
  const std::uint32_t stride = in.immediate;
  std::uint32_t found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t first = arg(0, i);
    const std::uint32_t key = arg(2, i);
    std::uint32_t rows = arg(1, i);
    const std::uint32_t last = first + (rows - 1) * stride;
    const auto reaches = [&](std::uint32_t row) { return word_at(table, row, 0) >= key; };
    // The answer is nearly always the neighbour's, or the row after it.
    const auto fits = [&](std::uint32_t row) {
      return row >= first && row <= last && reaches(row) && (row == last || !reaches(row + stride));
    };
    if (!fits(found) && !fits(found += stride)) {
      for (found = first; rows > 1; rows -= rows / 2) {
        if (reaches(found + rows / 2 * stride)) found += rows / 2 * stride;
      }
    }
    memory[in.result + i] = found;
  }
}

using Loop = void (*)(const Instruction&, std::uint32_t*, Table, std::size_t);
constexpr unsigned kVariants = 16;

template <std::size_t Index>
constexpr Loop loop_for() {
  constexpr auto kOp = static_cast<Op>(Index / kVariants);
  constexpr unsigned kUniform = Index % kVariants;
  if constexpr (kOp == Op::Fetch) {
    return fetch;
  } else if constexpr (kOp == Op::Search) {
    return search;
  } else if constexpr (kOp == Op::Assume || kOp == Op::Bits || kUniform + 1 >= 1u << arity(kOp)) {
    return nullptr;  // Aliases need no loop, and the prologue takes its operands as varying.
  } else {
    return arithmetic<kOp, kUniform>;
  }
}

template <std::size_t... Indices>
constexpr std::array<Loop, sizeof...(Indices)> all_loops(std::index_sequence<Indices...> /*all*/) {
  return {loop_for<Indices>()...};
}

constexpr auto kLoops = all_loops(std::make_index_sequence<std::size_t{kOps} * kVariants>());

void execute(std::span<const Instruction> code, std::uint32_t* memory, Table table,
             std::size_t count) {
  for (const Instruction& in : code) {
    kLoops[static_cast<std::size_t>(in.op) * kVariants + in.uniform](in, memory, table, count);
  }
}

void fill(std::uint32_t* to, std::uint32_t first, std::uint32_t step, std::size_t count) {
  Word x = Word(hn::Iota(kWords, 0)) * step + first;
  for (std::size_t i = 0; i < count; i += kLanes) {
    hn::StoreU(x.v, kWords, to + i);
    x = x + static_cast<std::uint32_t>(kLanes * step);
  }
}

void load_constants(std::span<const Kernel::Constant> constants, std::uint32_t* memory) {
  for (const auto& [offset, bits] : constants) {
    for (std::size_t i = 0; i < kGroup; i += kLanes) store(bits, memory + offset + i);
  }
}

/// An output's lanes: lane i is at `from[i & mask]`.
struct Stream {
  const std::uint32_t* from;
  std::size_t mask;
  std::uint32_t* to;
};

std::size_t compact(Stream test, std::span<const Stream> streams, std::size_t count, std::size_t at,
                    std::size_t limit) {
  std::size_t i = 0;
  for (; i + kLanes <= count && at + kLanes <= limit; i += kLanes) {
    const auto kept = hn::Ne(load(test.from + (i & test.mask)).v, hn::Zero(kWords));
    const auto order = hn::IndicesFromVec(kWords, hn::Compress(hn::Iota(kWords, 0), kept));
    for (const Stream& stream : streams) {
      const Word lanes = load(stream.from + (i & stream.mask));
      hn::StoreU(hn::TableLookupLanes(lanes.v, order), kWords, stream.to + at);
    }
    at += hn::CountTrue(kWords, kept);
  }
  for (; i < count; ++i) {
    if (test.from[i & test.mask] == 0) continue;
    for (const Stream& stream : streams) stream.to[at] = stream.from[i & stream.mask];
    ++at;
  }
  return at;
}

std::size_t keep_lanes(const Kernel& kernel, const std::uint32_t* memory, std::size_t test,
                       std::span<const Machine::Sink> sinks, std::size_t count, std::size_t at,
                       std::size_t limit) {
  const auto stream_of = [&](const Machine::Sink& sink) {
    const Operand operand = kernel.outputs[sink.output];
    return Stream{memory + operand.offset, operand.uniform ? 0 : ~std::size_t{0}, sink.words};
  };
  std::array<Stream, Machine::kMaxSinks> streams;
  std::ranges::transform(sinks, streams.begin(), stream_of);
  return compact(stream_of({test, nullptr}), std::span(streams).first(sinks.size()), count, at,
                 limit);
}

}  // namespace
}  // namespace virga::expr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::expr {

HWY_EXPORT(execute);
HWY_EXPORT(fill);
HWY_EXPORT(load_constants);
HWY_EXPORT(keep_lanes);

void Machine::load(const Kernel& kernel, std::span<const std::uint32_t> table) {
  // Arguments that an operation does not have are read from offset 0, a whole register of it.
  const std::size_t groups = std::max(kernel.words, kBlock) / kGroup;
  if (storage_.size() < groups) storage_.resize(groups);
  memory_ = storage_.front().words.data();
  kernel_ = &kernel;
  table_ = table;
  HWY_DYNAMIC_DISPATCH(load_constants)(kernel.constants, memory_);
}

void Machine::set(std::size_t input, std::uint32_t first, std::uint32_t step, std::size_t lane,
                  std::size_t count) {
  if (input >= kernel_->inputs.size() || !kernel_->inputs[input]) return;
  const Operand operand = *kernel_->inputs[input];
  HWY_DYNAMIC_DISPATCH(fill)
  (memory_ + operand.offset + lane, first, step, operand.uniform ? kGroup : count);
}

void Machine::set(std::size_t input, std::span<const std::uint32_t> lanes) {
  if (input >= kernel_->inputs.size() || !kernel_->inputs[input]) return;
  std::ranges::copy(lanes, memory_ + kernel_->inputs[input]->offset);
}

void Machine::prepare() {
  HWY_DYNAMIC_DISPATCH(execute)(kernel_->prologue, memory_, table_, kGroup);
}

void Machine::run(std::size_t count) {
  count_ = count;
  HWY_DYNAMIC_DISPATCH(execute)(kernel_->body, memory_, table_, count);
}

std::size_t Machine::keep(std::size_t test, std::span<const Sink> sinks, std::size_t at,
                          std::size_t limit) const {
  return HWY_DYNAMIC_DISPATCH(keep_lanes)(*kernel_, memory_, test, sinks, count_, at, limit);
}

std::size_t Machine::copy(std::size_t output, std::uint32_t* to) const {
  const Operand operand = kernel_->outputs[output];
  if (operand.uniform) {
    std::fill_n(to, count_, memory_[operand.offset]);
  } else {
    std::copy_n(memory_ + operand.offset, count_, to);
  }
  return count_;
}

}  // namespace virga::expr
#endif
