// The loops behind a kernel's instructions, compiled once for each instruction set.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/targets.hpp"
#include "expr/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "expr/machine.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::expr::HWY_NAMESPACE {
namespace {

#include "base/lanes.inl"

#include "expr/functions.inl"

using Table = std::span<const std::uint32_t>;

/// Where an instruction's operands are.
struct Places {
  std::array<const std::uint32_t*, 4> args;
  std::uint32_t* result;
};

HWY_INLINE Word load(const std::uint32_t* from) { return hn::LoadU(kWords, from); }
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
  if constexpr (Operation == Op::Cos) return cos_turns(a);
  if constexpr (Operation == Op::Exp2) return power_of_two(a);
  if constexpr (Operation == Op::Log2) return log_of_two(a);
  if constexpr (Operation == Op::Coast) return coast(a);
  if constexpr (Operation == Op::Drift) return drift(a);
  return pick(hn::Eq(a.v, hn::Zero(kReals)), c, b);  // Op::Select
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
  if constexpr (Operation == Op::Pack) return pack(x, y, z, w);
  if constexpr (Operation == Op::ToReal) return floatBitsToUint(to_real(a));
  // Processors differ on what a NaN or an overflow converts to.
  if constexpr (Operation == Op::ToWord) return to_word(min(max(x, -2e9f), 2e9f));
  return floatBitsToUint(of_reals<Operation>(x, y, z));
}

template <Code Which>
HWY_INLINE Word evaluate(Word a, Word b, Word c, Word d) {
  if constexpr (Which < kOps) {
    return of_words<static_cast<Op>(Which)>(a, b, c, d);
  } else {
    constexpr Fusion kFusion = kFusions[Which - kOps];
    constexpr int kTaken = arity_of(kFusion.inner);
    const Word next = kTaken == 1 ? b : kTaken == 2 ? c : d;
    return of_words<kFusion.outer>(evaluate<kFusion.inner>(a, b, c, d), next, next, next);
  }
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

template <Code Which, unsigned Uniform>
HWY_INLINE void each_lane(const Places& at, std::size_t count) {
  const Argument<(Uniform & 1) != 0> a(at.args[0]);
  const Argument<(Uniform & 2) != 0> b(at.args[1]);
  const Argument<(Uniform & 4) != 0> c(at.args[2]);
  const Argument<(Uniform & 8) != 0> d(at.args[3]);
  std::uint32_t* out = at.result;
  constexpr std::size_t kStep = std::min(kGroup, 2 * kLanes);
  for (std::size_t group = 0; group < count; group += kStep) {
    for (std::size_t i = group; i < group + kStep; i += kLanes) {
      store(evaluate<Which>(a[i], b[i], c[i], d[i]), out + i);
    }
  }
}

/// Lanes past the last particle hold leftovers, so no address is trusted.
HWY_INLINE std::uint32_t word_at(Table table, std::uint32_t address, std::uint32_t word) {
  return table[std::min(std::size_t{address} * 4 + word, table.size() - 1)];
}

/// `word_at` in each lane. The processor's own gather is no quicker, and on many far slower.
HWY_INLINE void words_at(Table table, Word addresses, std::uint32_t word, std::uint32_t* out) {
  const Word size = static_cast<std::uint32_t>(table.size());
  const Word place = (Word(hn::Min(addresses.v, (size >> 2).v)) << 2) + word;
  HWY_ALIGN std::array<std::uint32_t, kLanes> places;
  store(hn::Min(place.v, (size - 1u).v), places.data());
  for (std::size_t k = 0; k < kLanes; ++k) out[k] = table[places[k]];
}

void fetch(const Instruction& in, const Places& at, Table table, std::size_t count) {
  const std::uint32_t* addresses = at.args[0];
  std::uint32_t* out = at.result;
  const std::uint32_t word = in.immediate;
  for (std::size_t i = 0; i < count; i += kLanes) {
    // Neighbours were born together, and mostly read one row or two.
    const std::uint32_t first = addresses[i];
    const std::uint32_t last = addresses[i + kLanes - 1];
    const Word all = load(addresses + i);
    const auto is_first = hn::Eq(all.v, Word(first).v);
    if (hn::AllTrue(kWords, hn::Or(is_first, hn::Eq(all.v, Word(last).v)))) {
      store(hn::IfThenElse(is_first, Word(word_at(table, first, word)).v,
                           Word(word_at(table, last, word)).v),
            out + i);
    } else {
      words_at(table, all, word, out + i);
    }
  }
}

HWY_INLINE std::uint32_t bisect(Table table, std::uint32_t first, std::uint32_t rows,
                                std::uint32_t stride, std::uint32_t key) {
  for (; rows > 1; rows -= rows / 2) {
    const std::uint32_t probe = first + rows / 2 * stride;
    first = word_at(table, probe, 0) >= key ? probe : first;
  }
  return first;
}

/// The lanes go in step, so that they wait for the memory together.
HWY_INLINE Word bisect(Table table, Word first, Word rows, std::uint32_t stride, Word keys) {
  for (; !hn::AllTrue(kWords, hn::Lt(rows.v, Word(2u).v)); rows = rows - (rows >> 1)) {
    const Word probe = first + (rows >> 1) * stride;
    HWY_ALIGN std::array<std::uint32_t, kLanes> probed;
    words_at(table, probe, 0, probed.data());
    first = hn::IfThenElse(hn::Lt(load(probed.data()).v, keys.v), first.v, probe.v);
  }
  return first;
}

/// Neighbours were born close together, so their rows are a short walk from the previous lanes'.
/// Fails if they are not.
HWY_INLINE bool walk(Table table, std::uint32_t first, std::uint32_t rows, std::uint32_t stride,
                     Word keys, std::uint32_t hint, std::uint32_t* out) {
  const std::uint32_t last = first + (rows - 1) * stride;
  const auto is_past = [&](std::uint32_t row) {
    return hn::Lt(Word(word_at(table, row, 0)).v, keys.v);
  };
  std::uint32_t row = hint;
  if (row < first || row > last || !hn::AllFalse(kWords, is_past(row))) {
    row = bisect(table, first, rows, stride, hn::GetLane(hn::MaxOfLanes(kWords, keys.v)));
  }
  Word found = row;
  for (std::size_t steps = 0; (row += stride) <= last; ++steps) {
    const auto past = is_past(row);
    if (hn::AllTrue(kWords, past)) break;
    if (steps == 8 * kLanes) return false;
    found = hn::IfThenElse(past, found.v, Word(row).v);
  }
  store(found, out);
  return true;
}

HWY_INLINE void prefetch(Table table, std::size_t address, std::size_t quads) {
  constexpr std::size_t kLineWords = 16;
  const std::size_t end = std::min((address + quads) * 4, table.size());
  for (std::size_t word = address * 4; word < end; word += kLineWords) hwy::Prefetch(&table[word]);
}

void search(const Instruction& in, const Places& at, Table table, std::size_t count) {
  const auto arg = [&](std::size_t which, std::size_t lane) {
    return at.args[which] + ((in.uniform >> which & 1) != 0 ? 0 : lane);
  };
  const std::uint32_t stride = in.immediate;
  std::uint32_t* out = at.result;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const auto lanes = [&](std::size_t which) {
      const auto all = load(arg(which, i)).v;
      if (i + kLanes <= count) return all;
      return hn::IfThenElse(hn::FirstN(kWords, count - i), all, Word(*arg(which, i)).v);
    };
    const std::uint32_t first = *arg(0, i);
    const std::uint32_t rows = *arg(1, i);
    const auto same = hn::And(hn::Eq(lanes(0), Word(first).v), hn::Eq(lanes(1), Word(rows).v));
    // Another stretch of the same history is a whole number of rows away, and so a valid hint.
    const std::uint32_t hint = i > 0 ? out[i - 1] : ~0u;
    if (hn::AllTrue(kWords, same) && walk(table, first, rows, stride, lanes(2), hint, out + i))
      continue;
    // Another history begins here, and the next lanes will walk through it.
    const std::size_t last = std::min(count, i + kLanes) - 1;
    prefetch(table, *arg(0, last), std::min(*arg(1, last), 256u) * stride);
    store(bisect(table, lanes(0), lanes(1), stride, lanes(2)), out + i);
  }
}

/// The lanes that are kept, in order. Highway 1.0 copies its table for this on every call where
/// the processor has no instruction for it.
HWY_INLINE Word order_of(hn::Mask<decltype(kWords)> kept) {
  if constexpr (kLanes == 1 || kLanes > 8) return hn::Compress(hn::Iota(kWords, 0), kept);
  static constexpr auto kOrders = [] {
    std::array<std::array<std::uint8_t, 8>, 256> orders{};
    for (std::size_t bits = 0; bits < orders.size(); ++bits) {
      std::size_t count = 0;
      for (std::uint8_t lane = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) != 0) orders[bits][count++] = lane;
      }
    }
    return orders;
  }();
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kWords, kept, bits.data());
  const hn::Rebind<std::uint8_t, decltype(kWords)> bytes;
  return hn::PromoteTo(kWords, hn::LoadU(bytes, kOrders[bits[0]].data()));
}

void list(const Instruction& /*in*/, const Places& at, Table /*table*/, std::size_t count) {
  const std::uint32_t* tests = at.args[0];
  std::uint32_t* out = at.result;
  std::size_t found = 0;
  const auto take = [&](std::size_t first, hn::Mask<decltype(kWords)> kept) {
    hn::StoreU((order_of(kept) + static_cast<std::uint32_t>(first)).v, kWords, out + found);
    found += hn::CountTrue(kWords, kept);
  };
  const auto holds = [&](std::size_t first) {
    return hn::RebindMask(kWords, hn::Ne(uintBitsToFloat(load(tests + first)).v, hn::Zero(kReals)));
  };
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) take(i, holds(i));
  if (i < count) take(i, hn::And(holds(i), hn::FirstN(kWords, count - i)));
  out[kBlock] = static_cast<std::uint32_t>(found);
}

/// Whether a list names every lane up to its last, as it does in a heap of resting particles.
HWY_INLINE bool is_unbroken(const std::uint32_t* lanes, std::size_t count) {
  return count > 0 && lanes[count - 1] - lanes[0] == count - 1;
}

void gather(const Instruction& /*in*/, const Places& at, Table /*table*/, std::size_t count) {
  const std::uint32_t* lanes = at.args[0];
  const std::uint32_t* from = at.args[1];
  std::uint32_t* out = at.result;
  if (is_unbroken(lanes, count)) {
    std::memmove(out, from + lanes[0], count * sizeof *out);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) out[i] = from[lanes[i]];
}

void scatter(const Instruction& in, const Places& at, Table /*table*/, std::size_t count) {
  const std::uint32_t* lanes = at.args[0];
  const std::uint32_t* taken = at.args[1];
  const std::uint32_t* others = at.args[2];
  std::uint32_t* out = at.result;
  if (out != others) {
    const std::size_t mask = (in.uniform & 4) != 0 ? 0 : ~std::size_t{0};
    for (std::size_t i = 0; i < count; i += kLanes) store(load(others + (i & mask)), out + i);
  }
  const std::size_t listed = lanes[kBlock];
  if ((in.uniform & 2) != 0) {
    for (std::size_t i = 0; i < listed; ++i) out[lanes[i]] = *taken;
  } else if (is_unbroken(lanes, listed)) {
    std::memcpy(out + lanes[0], taken, listed * sizeof *out);
  } else {
    for (std::size_t i = 0; i < listed; ++i) out[lanes[i]] = taken[i];
  }
}

using Loop = void (*)(const Instruction&, const Places&, Table, std::size_t);

/// Aliases need no loop, and the prologue takes its operands as varying. Only a varying operation
/// is fused into another.
constexpr bool is_needed(Code code, unsigned uniform) {
  const auto all = [](Code of) { return (1u << arity_of(of)) - 1; };
  if (code == code_of(Op::Assume) || code == code_of(Op::Bits) || code == code_of(Op::Seldom) ||
      uniform >= all(code))
    return false;
  return code < kOps ||
         is_needed(kFusions[code - kOps].inner, uniform & all(kFusions[code - kOps].inner));
}

/// One function holds the loops for all mixes of uniform arguments. Apart, their addresses and the
/// unwinder's tables would be two thirds as large as their code.
template <Code Which, unsigned Uniform = 0>
HWY_INLINE void each_lane_as(unsigned uniform, const Places& at, std::size_t count) {
  if constexpr (is_needed(Which, Uniform)) {
    if (uniform == Uniform) return each_lane<Which, Uniform>(at, count);
  }
  if constexpr (Uniform < 15) each_lane_as<Which, Uniform + 1>(uniform, at, count);
}

template <Code Which>
HWY_FLATTEN void arithmetic(const Instruction& in, const Places& at, Table /*table*/,
                            std::size_t count) {
  if constexpr (kLanes > 1 || std::has_single_bit(std::uint64_t{HWY_TARGETS})) {
    each_lane_as<Which>(in.uniform, at, count);
  } else {
    // Where SIMD is to be had, next to no processor comes here, so one loop does for all.
    for (std::size_t i = 0; i < count; ++i) {
      const auto arg = [&](unsigned k) {
        return load(at.args[k] + ((in.uniform >> k & 1) != 0 ? 0 : i));
      };
      store(evaluate<Which>(arg(0), arg(1), arg(2), arg(3)), at.result + i);
    }
  }
}

template <Code Which>
constexpr Loop loop_for() {
  if constexpr (Which == code_of(Op::Fetch)) {
    return fetch;
  } else if constexpr (Which == code_of(Op::Search)) {
    return search;
  } else if constexpr (Which >= kList) {
    return std::array<Loop, 3>{list, gather, scatter}[Which - kList];
  } else {
    return arithmetic<Which>;
  }
}

template <std::size_t... Indices>
constexpr std::array<Loop, sizeof...(Indices)> all_loops(std::index_sequence<Indices...> /*all*/) {
  return {loop_for<Indices>()...};
}

constexpr auto kLoops = all_loops(std::make_index_sequence<kScatter + 1>());

void execute(std::span<const Instruction> code, std::uint32_t* memory,
             const std::uint32_t* const* bases, Table table, std::size_t count) {
  for (const Instruction* next = code.data(); next != code.data() + code.size();) {
    const Instruction& in = *next++;
    const std::size_t lanes = in.count_at != 0 ? memory[in.count_at] : count;
    if (lanes == 0 && in.code != kList) {
      next += in.jump;
      continue;
    }
    const auto arg = [&](std::size_t i) { return bases[in.bases[i]] + in.args[i]; };
    kLoops[in.code](in, {{arg(0), arg(1), arg(2), arg(3)}, memory + in.result}, table, lanes);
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

constexpr std::size_t kCachedLanes = 1 << 18;

/// An output's lanes: lane i is at `from[i & mask]`.
struct Stream {
  const std::uint32_t* from;
  std::size_t mask;
  std::uint32_t* to;
};

std::size_t compact(Stream test, std::span<const Stream> streams, std::size_t count, std::size_t at,
                    std::size_t limit) {
  // How to shuffle each vector, and where it then goes, is worked out once for all streams.
  HWY_ALIGN std::array<std::uint32_t, kBlock> orders;
  std::array<std::uint32_t, kBlock / kLanes> places;
  const std::size_t start = at;
  const auto kept_at = [&](std::size_t lane) HWY_ATTR {
    return hn::Ne(load(test.from + (lane & test.mask)).v, hn::Zero(kWords));
  };
  // Most blocks have no deaths.
  std::size_t whole = 0;
  while (whole + kLanes <= count && hn::AllTrue(kWords, kept_at(whole))) whole += kLanes;
  std::size_t i = whole;
  at += whole;
  for (; i + kLanes <= count && at + kLanes <= limit; i += kLanes) {
    const auto kept = kept_at(i);
    store(order_of(kept), &orders[i]);
    places[i / kLanes] = static_cast<std::uint32_t>(at - start);
    at += hn::CountTrue(kWords, kept);
  }
  for (const auto [from, mask, to] : streams) {
    // Output that outgrows the cache is fetched while the next block is computed.
    for (std::size_t k = at; limit > kCachedLanes && k < std::min(at + kBlock, limit);
         k += kGroup) {
      hwy::Prefetch(to + k);
    }
    if (mask == 0) {
      fill(to + start, *from, 0, whole);
    } else if (to + start != from) {
      std::memcpy(to + start, from, whole * sizeof *from);
    }
    for (std::size_t k = whole; k < i; k += kLanes) {
      const auto order = hn::IndicesFromVec(kWords, load(&orders[k]).v);
      hn::StoreU(hn::TableLookupLanes(load(from + (k & mask)).v, order), kWords,
                 to + start + places[k / kLanes]);
    }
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
  bases_[0] = memory_ = storage_.front().words.data();
  kernel_ = &kernel;
  table_ = table;
  for (std::size_t i = 0; i < kernel.inputs.size(); ++i) {
    if (kernel.inputs[i]) bases_[i + 1] = memory_ + kernel.inputs[i]->offset;
  }
  HWY_DYNAMIC_DISPATCH(load_constants)(kernel.constants, memory_);
}

void Machine::set(std::size_t input, std::uint32_t first, std::uint32_t step, std::size_t lane,
                  std::size_t count) {
  if (input >= kernel_->inputs.size() || !kernel_->inputs[input]) return;
  const Operand operand = *kernel_->inputs[input];
  bases_[input + 1] = memory_ + operand.offset;
  HWY_DYNAMIC_DISPATCH(fill)
  (memory_ + operand.offset + lane, first, step, operand.uniform ? kGroup : count);
}

void Machine::set(std::size_t input, std::span<const std::uint32_t> lanes, std::size_t lane) {
  if (input >= kernel_->inputs.size() || !kernel_->inputs[input]) return;
  bases_[input + 1] = memory_ + kernel_->inputs[input]->offset;
  // GCC 12 makes a narrow loop of `std::ranges::copy` here.
  std::memcpy(memory_ + kernel_->inputs[input]->offset + lane, lanes.data(), lanes.size_bytes());
}

void Machine::lend(std::size_t input, std::span<const std::uint32_t> lanes) {
  if (input >= kernel_->inputs.size() || !kernel_->inputs[input]) return;
  // Loops read whole groups.
  if (!kernel_->inputs[input]->lendable || lanes.size() % kGroup != 0) return set(input, lanes);
  bases_[input + 1] = lanes.data();
}

void Machine::prepare() {
  HWY_DYNAMIC_DISPATCH(execute)(kernel_->prologue, memory_, bases_.data(), table_, kGroup);
}

void Machine::run(std::size_t count) {
  count_ = count;
  HWY_DYNAMIC_DISPATCH(execute)(kernel_->body, memory_, bases_.data(), table_, count);
}

std::size_t Machine::keep(std::size_t test, std::span<const Sink> sinks, std::size_t at,
                          std::size_t limit) const {
  return HWY_DYNAMIC_DISPATCH(keep_lanes)(*kernel_, memory_, test, sinks, count_, at, limit);
}

std::size_t Machine::copy(std::size_t output, std::uint32_t* to) const {
  copy(output, 0, {to, count_});
  return count_;
}

void Machine::copy(std::size_t output, std::size_t lane, std::span<std::uint32_t> to) const {
  const Operand operand = kernel_->outputs[output];
  if (operand.uniform) {
    std::ranges::fill(to, memory_[operand.offset]);
  } else {
    std::copy_n(memory_ + operand.offset + lane, to.size(), to.begin());
  }
}

}  // namespace virga::expr
#endif
