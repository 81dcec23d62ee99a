// Bodies in the pressure solve. Each dynamic body's response is part of the equations (Batty,
// Bertails and Bridson 2007), since impulses applied afterwards make every floating body unstable.
// The liquid between a body and the nearest nodes moves with the body, and is added to its mass
// (Robinson-Mosher and others 2008); that makes buoyancy right for bodies only a few cells across.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/flow/cuts.hpp"
#include "liquid/flow/seepage.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

class Coupling {
 public:
  /// A body that is in motion, and its faces.
  struct Member {
    std::uint32_t body = 0;
    std::uint32_t begin = 0, end = 0;
    bool dynamic = false;
    /// The columns of the inverse of its mass, with the liquid that it carries.
    std::array<Twist, 3> mobility{};
    Twist velocity{};  ///< As it would be with no pressure.
    Twist answer{};    ///< To the pressure that it last felt.
    Twist drag{};      ///< What viscosity and friction have given it in this step.

    [[nodiscard]] Twist response(Twist impulse) const {
      return mobility[0] * impulse.x + mobility[1] * impulse.y + mobility[2] * impulse.turn;
    }
  };

  /// Finds the faces, and gives the grid the walls' velocities.
  void begin(const Step& step, const Harvest<Cut>& cuts);
  /// Drops the faces of the nodes that have let go of their walls, a bit for each in each line, and
  /// takes what the others sweep out from `supply`.
  void enter(const Step& step, std::span<const std::uint16_t> loose, float* supply);
  /// Works out how the bodies answer `pressure`. Returns its product with the flow that they make.
  double feel(const float* pressure);
  /// Adds `scale` times that flow, out of each node, to `flow`.
  void respond(float* flow, float scale) const;
  /// Gives the bodies their impulses, and the grid their new velocities.
  void finish(const Step& step);
  /// Gives the grid one body's velocity as it stands.
  void mark_wall(const Step& step, const Member& member) const;

  [[nodiscard]] std::span<Member> members() { return members_; }
  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] std::span<const Face> faces(const Member& member) const {
    return std::span(faces_).subspan(member.begin, member.end - member.begin);
  }
  [[nodiscard]] std::size_t bytes() const {
    return seepage_.bytes() + bytes_of(faces_, found_, members_, starts_);
  }

 private:
  void find_faces(const Step& step, const Cut& cut);

  void sort_faces(const Step& step);
  void weigh(const Step& step, Member& member) const;
  [[nodiscard]] Twist impulse_of(const Member& member, const float* pressure) const;

  Array<Face> faces_, found_;
  Seepage seepage_;
  Array<Member> members_;
  Array<std::uint32_t> starts_;  ///< For each body; all zero between uses.
};

}  // namespace virga::liquid
