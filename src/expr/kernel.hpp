// Runs a graph on the CPU. A kernel is a list of instructions over registers, each register a block
// of lanes, and each instruction one SIMD loop; a block is small enough that all the registers stay
// in the first-level cache. The results have the same bits on every instruction set.
//
// There are no branches. What only a `Seldom` needs is run on the lanes that take it, which are
// gathered side by side first, so its cost follows their number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "expr/fusion.hpp"
#include "expr/graph.hpp"

namespace virga::expr {

inline constexpr std::size_t kBlock = 512;  ///< Lanes in a register.
inline constexpr std::size_t kGroup = 16;   ///< Lanes in the widest vector. Loops run whole groups.

/// A place in a machine's memory: a whole register, or one group for a value that all lanes share.
struct Operand {
  std::uint32_t offset = 0;
  bool uniform = false;
  bool lendable = false;  ///< An input that instructions can read wherever it lies.
};

struct Instruction {
  Code code = 0;
  std::uint8_t uniform = 0;  ///< A bit for each argument that is loaded once, before the loop.
  std::uint16_t jump = 0;    ///< How many that follow are left out too, if it has no lanes.
  std::uint32_t immediate = 0;
  std::uint32_t result = 0;
  std::uint32_t count_at = 0;  ///< Where a list keeps the number of lanes to run. 0: the block's.
  std::array<std::uint32_t, 4> args{};
  /// What each argument's offset counts from: 0 for the memory, or 1 more than a lendable input.
  std::array<std::uint8_t, 4> bases{};
};

struct Kernel {
  struct Constant {
    std::uint32_t offset, bits;
  };

  std::vector<Constant> constants;
  std::vector<Instruction> prologue;  ///< For what all lanes share.
  std::vector<Instruction> body;
  std::vector<std::optional<Operand>> inputs;  ///< Absent where unused.
  std::vector<Operand> outputs;                ///< One for each root.
  std::size_t words = 0;                       ///< Memory needed.

  /// `varying` has a bit for each input that differs between lanes.
  static Kernel compile(const Slice& slice, std::uint32_t varying);
};

/// The memory in which one thread runs kernels.
class Machine {
 public:
  /// An output, and where `keep` appends it.
  struct Sink {
    std::size_t output;
    std::uint32_t* words;
  };

  static constexpr std::size_t kMaxSinks = 48;

  /// Begins to run `kernel`. Set its uniform inputs and call `prepare`; then, for each block, set
  /// its varying inputs, call `run` and take the outputs.
  void load(const Kernel& kernel, std::span<const std::uint32_t> table);

  /// Sets `count` lanes from `lane` to first, first + step, and so on. May spoil later lanes.
  void set(std::size_t input, std::uint32_t first, std::uint32_t step = 0, std::size_t lane = 0,
           std::size_t count = 1);
  void set(std::size_t input, std::span<const std::uint32_t> lanes, std::size_t lane = 0);
  /// Sets all the lanes of the next run, with no copy where it can. They must last through it.
  void lend(std::size_t input, std::span<const std::uint32_t> lanes);

  void prepare();
  /// `count` is at most `kBlock`.
  void run(std::size_t count);

  /// Appends to each sink, from `at`, the lanes in which output `test` is not 0, and returns where
  /// they end. It may write anywhere below `limit`, and nowhere else.
  std::size_t keep(std::size_t test, std::span<const Sink> sinks, std::size_t at,
                   std::size_t limit) const;
  /// Where an output's lanes are, in whole groups. It may be its own sink, from 0 to `kBlock`.
  [[nodiscard]] std::uint32_t* lanes_of(std::size_t output) const {
    return memory_ + kernel_->outputs[output].offset;
  }
  /// Whether they are all the first.
  [[nodiscard]] bool is_uniform(std::size_t output) const {
    return kernel_->outputs[output].uniform;
  }
  /// Copies every lane of an output, and returns how many there are.
  std::size_t copy(std::size_t output, std::uint32_t* to) const;
  void copy(std::size_t output, std::size_t lane, std::span<std::uint32_t> to) const;

 private:
  struct alignas(4 * kGroup) Group {
    std::array<std::uint32_t, kGroup> words;
  };

  std::vector<Group> storage_;
  std::uint32_t* memory_ = nullptr;
  std::array<const std::uint32_t*, 33> bases_{};
  const Kernel* kernel_ = nullptr;
  std::span<const std::uint32_t> table_;
  std::size_t count_ = 0;
};

}  // namespace virga::expr
