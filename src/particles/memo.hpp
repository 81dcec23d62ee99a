// Remembers what follows from a particle's id alone, such as its draws and its direction. That is
// the costlier half of most layers, and can never be out of date. It takes up to 32 bytes a
// particle.
#pragma once

#include <cstdint>
#include <memory>

#include "base/memory.hpp"
#include "expr/kernel.hpp"
#include "particles/program.hpp"

namespace virga::particles {

class Memo {
 public:
  /// The values of consecutive salted ids.
  class Ring {
   public:
    /// Gives a machine those of up to `count` ids from `id` on, and tells of how many.
    std::uint32_t lend(expr::Machine& machine, std::uint32_t id, std::uint32_t count) const;

   private:
    friend class Memo;

    [[nodiscard]] std::uint32_t slot_of(std::uint32_t id) const {
      return (head_ + (id - first_)) % capacity_;
    }
    /// Where an id's value stands in `words_`.
    [[nodiscard]] std::size_t place_of(std::size_t value, std::uint32_t id) const;
    /// Works out the values that it lacks of those before `end`.
    void extend(expr::Machine& machine, std::uint32_t end);

    std::weak_ptr<const Program> program_;
    const SplitKernel* kernel_ = nullptr;
    std::uint64_t frame_ = 0;  ///< When it was last used.
    std::uint32_t first_ = 0, count_ = 0;
    std::uint32_t head_ = 0, capacity_ = 0;
    std::uint32_t most_ = 0;  ///< That it was ever asked to hold.
    Array<std::uint32_t> words_;
  };

  void next_frame() { ++frame_; }
  /// One that holds `count` salted ids from `first` on, until the next call; or null. Within a
  /// frame, older ids come first.
  const Ring* recall(const Program& program, const SplitKernel& kernel, std::uint32_t first,
                     std::uint32_t count, expr::Machine& machine);

 private:
  Ring* find(const SplitKernel& kernel, std::uint32_t first);
  Ring* find_spare(std::uint32_t count);

  std::size_t room_ = 0;
  Array<Ring> rings_;
  std::size_t last_ = 0;  ///< Frames ask in much the same order.
  std::uint64_t frame_ = 0;
};

}  // namespace virga::particles
