#include "gl/quads/stepper.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace virga::gl {
namespace {

constexpr std::size_t kInARow = 1024;  ///< Candidates, of two texels each.
constexpr std::size_t kSteppedAtOnce = 128 * kInARow;
constexpr std::array kNextState{"next0", "next1"};

/// A shader works out every branch for every particle, where a kernel skips the rare ones.
constexpr std::size_t kMostOperations = 4000;

std::size_t rows_for(std::size_t candidates) { return (candidates + kInARow - 1) / kInARow; }

}  // namespace

std::string Stepper::why_not(const Api& gl, const particles::Program& program) {
  if (program.usual_peak() < kFewestForAGpu) return "too few particles to gain from a GPU";
  if (program.operations() > kMostOperations) return "too many shapes and edges to gain from a GPU";
  return why_no_feedback(gl);
}

Stepper::Stepper(Context& context, const particles::Program& program)
    : context_(context),
      program_(program),
      function_(ParticleFunction::stepping(program)),
      shader_(context.shader(function_.text, "void main() {}\n", kNextState)),
      buffer_(context.gl, context.gl.GenBuffers, context.gl.DeleteBuffers) {}

bool Stepper::fits(std::size_t candidates) const {
  return rows_for(candidates) <= static_cast<std::size_t>(context_.gl.max_texture_size);
}

ParticleInputs Stepper::catch_up(particles::Player& player, TableTexture& texture,
                                 const particles::Table& listed) {
  Instance& instance = instances_.of(player.hand_over());
  while (const auto next = player.next_step(instance.track, table_)) {
    step(texture, instance.state.get(), instance.state);
    for (particles::Table::Listing& run : table_.runs) run.place = run.first;
    instance.track.reach(*next, table_.runs);
  }
  table_.begin(program_);
  std::copy_n(listed.words.begin(), table_.words.size(), table_.words.begin());  // The view.
  player.list(table_, instance.track);
  table_.finish();
  step(texture, instance.state.get(), present_);
  return {table_, texture, present_ ? GLuint{*present_} : 0};
}

void Stepper::step(TableTexture& texture, const Texture* from, std::unique_ptr<Texture>& to) {
  const Api& gl = context_.gl;
  // A replay can pass through a peak that is over by now.
  const auto most = kInARow * static_cast<std::size_t>(gl.max_texture_size);
  const std::size_t candidates = std::min<std::size_t>(table_.candidates, most);
  if (candidates == 0) return;
  texture.upload(*context_.state, table_.words);
  context_.stats.uploaded_bytes += table_.words.size() * sizeof(std::uint32_t);
  std::unique_ptr<Texture> outgrown;
  if (!to || rows_for(candidates) > static_cast<std::size_t>(to->height())) {
    outgrown = std::exchange(to, std::make_unique<Texture>(gl));
    const std::size_t rows = rows_for(std::min(candidates + candidates / 8, most));
    to->allocate(*context_.state, 2 * kInARow, static_cast<GLsizei>(rows),
                 {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT});
  }
  if (const std::size_t wanted = std::min(rows_for(candidates) * kInARow, kSteppedAtOnce);
      buffered_ < wanted) {
    buffered_ = wanted;
    reserve(gl, buffer_, wanted * particles::kStateWords * sizeof(std::uint32_t), GL_STREAM_COPY);
    gl.BindBuffer(GL_ARRAY_BUFFER,
                  0);  // WebGL lets a buffer be fed only while it has no other use.
  }
  shader_->use();
  for (std::size_t first = 0; first < candidates; first += kSteppedAtOnce) {
    const std::size_t count = std::min(kSteppedAtOnce, candidates - first);
    // With no state, all are newborn. WebGL still wants a texture of the right kind.
    ParticleInputs{table_, texture, from != nullptr ? *from : *to}.give(context_, *shader_,
                                                                        function_);
    feed_back(context_, buffer_, first, count);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
    const Rect rows{0, static_cast<GLint>(first / kInARow), 2 * kInARow,
                    static_cast<GLint>(rows_for(count))};
    to->write(*context_.state, rows, nullptr);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  }
}

}  // namespace virga::gl
