// Traces a layer of the lit style into a buffer.
#pragma once

#include <list>

#include "clouds/viewpoint.hpp"
#include "gl/context.hpp"

namespace virga::gl {

/// Nothing in them outlasts a draw, so all layers share them. A few sizes are kept, for frames of
/// several views.
class CloudBuffers {
 public:
  explicit CloudBuffers(const Api& gl) : gl_(gl) {}

  /// Sends drawing to one.
  Result<GLuint> begin(BorrowedState& state, GLsizei width, GLsizei height, const Format& format);

 private:
  const Api& gl_;
  std::list<Target> targets_;  ///< The last used is first.
};

class CloudTracer {
 public:
  CloudTracer(Context& context, const looks::Styling& styling);

  /// Fails if its programs could not be linked.
  [[nodiscard]] Status status() const;
  /// Some drivers compile only at the first draw, and these programs take long.
  Status warm_up(CloudBuffers& buffers) const;
  /// Gives the texture, for the host's viewport.
  Result<GLuint> trace(const Batch& batch, const clouds::Viewpoint& viewpoint,
                       CloudBuffers& buffers) const;

 private:
  Result<GLuint> draw(GLsizei width, GLsizei height, std::span<const Uniform> settings,
                      const clouds::Viewpoint& viewpoint, CloudBuffers& buffers) const;

  Context& context_;
  std::shared_ptr<Shader> scout_, tracer_;
};

/// To the program in use.
void give_viewpoint(const Shader& shader, const clouds::Viewpoint& viewpoint);

}  // namespace virga::gl
