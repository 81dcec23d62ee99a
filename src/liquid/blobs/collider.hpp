// Finds where the skins of blobs meet solids and one another.
#pragma once

#include <optional>
#include "base/memory.hpp"

#include "liquid/blobs/scene.hpp"

namespace virga::liquid {

class Collider {
 public:
  /// Adds the contacts, which must be the first.
  /// Without `company`, `Scene::cores` is not to be used.
  void find(const Scene& scene, bool company);
  /// Once they are solved: keeps their impulses, pushes bodies back, and reports.
  void finish(const Scene& scene);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(edges_, rails_, limits_, notes_, pieces_, met_, pushed_);
  }

 private:
  /// An edge, where it ends the step.
  struct Rail {
    Point a{}, along{};
    double length = 0;
    Edge edge{};
    bool moves = false;
  };
  /// A line that a bead must stay in front of.
  struct Limit {
    const Edge* edge = nullptr;
    Point normal{}, point{};
    Point from{};  ///< Where the edge's body would carry the bead.
    bool corner = false;
  };
  /// What is known of a contact besides what solves it.
  struct Note {
    std::uint32_t bead = 0, rank = 0, other = 0;
    std::uint32_t body = 0, solid = 0;
    double speed = 0;  ///< At which they closed, if the solid reports.
  };

  void collide(const Scene& scene, std::uint32_t number, bool company);
  /// Lists the edges that some members may meet. Returns how far they may move.
  double find_rails(const Scene& scene, std::uint32_t blob, std::span<const std::uint32_t> members);
  void find_limits(const Scene& scene, Point start, Point path, double travel);
  /// Whether a limit is a corner that another already keeps the bead from. The joints of a flat
  /// floor would otherwise trip it.
  [[nodiscard]] bool shielded(const Limit& limit) const;
  void meet_rails(const Scene& scene, Note note, double travel);
  /// Returns whether the bead has got under another blob's skin, and is sent out the shortest way.
  bool meet_core(const Scene& scene, const Note& note);
  /// Meets the beads of the skins that came before it, and joins them.
  void meet_beads(const Scene& scene, Note note);
  void touch(const Scene& scene, Note note, std::uint32_t other, Point normal);
  std::uint32_t piece_for(const Scene& scene, std::uint32_t index);
  void add(const Scene& scene, Contact contact, const Note& note);
  static void report(const Scene& scene, const Contact& contact, const Note& note);

  Array<Edge> edges_;
  Array<Rail> rails_;
  Array<Limit> limits_;
  Array<Note> notes_;                  ///< For each contact.
  Array<std::uint32_t> pieces_;        ///< For each body; 0 if it has none.
  Array<std::uint32_t> met_, pushed_;  ///< Bodies.
  std::span<Grip> grips_;              ///< Those of this blob that are yet to come.
};

}  // namespace virga::liquid
