// What a context holds for each layer. It is made once, shared where it can be, and freed when the
// layer is gone.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "gl/objects.hpp"
#include "gl/shaders.hpp"
#include "particles/program.hpp"

namespace virga::gl {

struct Layer {
  explicit Layer(const Api& gl) : table(gl) {}

  std::weak_ptr<const particles::Program> owner;
  std::string why_cpu;  ///< Empty if it runs on the GPU, and then `particle` and `shader` are set.
  ParticleFunction particle;
  std::shared_ptr<Shader> shader;
  std::shared_ptr<Shader> capture;    ///< Made when it is first read back.
  std::shared_ptr<Shader> evaluated;  ///< Made when it first runs on the CPU.
  std::shared_ptr<ImageTexture> image;
  TableTexture table;
};

/// A liquid's arrays, as they were last uploaded.
struct LiquidArrays {
  explicit LiquidArrays(const Api& gl)
      : layout(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
        buffer(gl, gl.GenBuffers, gl.DeleteBuffers) {}

  Object layout, buffer;
  std::optional<std::uint64_t> revision;
};

class Layers {
 public:
  Layers(const Api& gl, Backend backend) : gl_(gl), backend_(backend) {}

  /// Fails if its image is too large for the device.
  Result<Layer*> get(const particles::Program& program, bool linear);
  LiquidArrays& arrays(const LiquidBatch& liquid);
  /// The program of the `particles` style, or why the driver refused it.
  Result<const Shader*> liquid_discs(bool linear);
  /// Frees what belonged to layers and liquids that are gone.
  void sweep();

  /// The program of this text, which is linked only if there is none yet.
  std::shared_ptr<Shader> shader(const std::string& vertex, const std::string& fragment,
                                 std::span<const char* const> captured = {});
  [[nodiscard]] std::size_t linked() const { return linked_; }

 private:
  using ImageKey = std::tuple<const effect::Texture*, bool, bool, int, int>;

  const Api& gl_;
  Backend backend_;
  std::map<const particles::Program*, Layer> layers_;
  std::map<std::string, std::weak_ptr<Shader>> shaders_;
  std::map<ImageKey, std::weak_ptr<ImageTexture>> images_;
  std::map<std::weak_ptr<const void>, LiquidArrays, std::owner_less<>> liquids_;
  std::array<std::shared_ptr<Shader>, 2> liquid_discs_;  ///< For sRGB and for linear targets.
  std::size_t linked_ = 0;
};

}  // namespace virga::gl
