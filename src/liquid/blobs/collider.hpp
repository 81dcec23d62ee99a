// Finds where the skins of blobs meet solids and one another.
#pragma once

#include <optional>
#include <vector>

#include "liquid/blobs/scene.hpp"

namespace virga::liquid {

class Collider {
 public:
  /// Adds the contacts, which must be the first.
  void find(const Scene& scene);
  /// Once they are solved: keeps their impulses, pushes bodies back, and reports.
  void finish(const Scene& scene);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(edges_, rails_, notes_, pieces_, met_, pushed_);
  }

 private:
  /// An edge, where it ends the step.
  struct Rail {
    Point a{}, along{};
    double length = 0;
    Edge edge{};
  };
  /// What is known of a contact besides what solves it.
  struct Note {
    std::uint32_t bead = 0, rank = 0, other = 0;
    std::uint32_t body = 0, solid = 0;
    double speed = 0;  ///< At which they closed, if the solid reports.
  };

  void collide(const Scene& scene, std::uint32_t blob);
  /// Lists the edges that some members may meet. Returns how far they may move.
  double find_rails(const Scene& scene, std::uint32_t blob, std::span<const std::uint32_t> members);
  void meet_rails(const Scene& scene, Note note, double travel);
  void meet_beads(const Scene& scene, Note note);
  void touch(const Scene& scene, Note note, std::uint32_t other, Point normal);
  std::uint32_t piece_for(const Scene& scene, std::uint32_t body);
  void add(const Scene& scene, Contact contact, const Note& note);
  static void report(const Scene& scene, const Contact& contact, const Note& note);

  std::vector<Edge> edges_;
  std::vector<Rail> rails_;
  std::vector<Note> notes_;                  ///< For each contact.
  std::vector<std::uint32_t> pieces_;        ///< For each body; 0 if it has none.
  std::vector<std::uint32_t> met_, pushed_;  ///< Bodies.
  std::span<Grip> grips_;                    ///< Those of this blob that are yet to come.
};

}  // namespace virga::liquid
