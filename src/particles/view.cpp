#include "particles/view.hpp"

#include "particles/table.hpp"

namespace virga::particles {

void set_view(const Program& program, const DrawList& list, Table& table) {
  const std::uint32_t word = program.layer().view.word;
  if (word == 0) return;
  std::ranges::transform(std::array{list.eye.x, list.eye.y, list.eye.z}, &table.words[word],
                         real_word);
}

}  // namespace virga::particles
