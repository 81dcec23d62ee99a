// What the rules of a layer share while they build its graph.
#pragma once

#include <optional>

#include "particles/lookup.hpp"
#include "particles/values.hpp"

namespace virga::particles {

struct Motion {
  Vec position, velocity;
};

/// Which particle a candidate is.
struct Identity {
  Expr id{}, salted_id{}, age{};
  Expr born{};  ///< Seconds after `in::kThen`.
  Expr life_draw{}, longest_life{}, took_place{};
  Expr sibling{};  ///< A child's number among those of its parent.
};

/// What a layer's rules start from.
struct Lineage {
  bool rationed = false;  ///< Whether a quota deals out its lives.
  bool ribbon = false;
  std::optional<Expr> index{};  ///< Its number as a candidate, where it is another's ancestor.
  // The rest is for a child.
  std::uint32_t generation = 0;
  std::optional<Identity> identity{};
  Lookup::Stance stance{};  ///< With the emitter's axes, where its parent was,
  Vec origin{0, 0, 0};      ///< which is here from the emitter.
  Expr lateness{};          ///< As in `Report`.
  Expr strand{};
  Expr settled = 1;  ///< 0 for a ribbon's head, which is born anew at every moment.
};

/// A particle's way through a step, for a layer that reports.
struct Course {
  struct Stop {
    Expr ago{};
    Motion motion{};
  };

  Expr lived{}, born{}, hit{}, died{};
  Vec normal{};
  Stop start{}, contact{}, end{};
};

class Builder : public Lookup {
 public:
  /// Works out which particle a candidate is, and where its emitter was.
  Builder(const effect::Section& keys, const Context& context, LayerGraph& into,
          const Lineage& start);

  /// A value of the records that all particles share, for which `shared` is the host's formula.
  Expr recorded(Expr shared, std::uint32_t word);

  /// Uniform in 0..1, once for each particle and stream.
  Expr draw(std::uint64_t stream);
  /// `rate` summed over the particle's life so far.
  Expr integral(Expr rate);
  /// Moves the particle. Its velocity becomes that of the new path.
  void move_to(const Vec& position);

  /// A key that gives a direction, which must not be zero.
  Vec unit_vector(const effect::Field& field, bool in_plane = false);

  /// Gives `position`, `size` and the like in live keys the values so far.
  void bind_values();
  /// Gives the names in live keys their meaning at the moment `seconds` ago.
  void bind_time(Expr seconds);
  /// Makes the rules that follow see the particle as it was at an earlier age.
  void look_back(Expr then);
  /// Chooses between the params that a particle was born with, and those in force.
  void use_live_params(bool live);

  const effect::Section& layer;
  effect::Reader& reader;
  effect::TextureLoader& textures;
  const Lineage lineage;
  bool flat = false;  ///< Whether the layer has two dimensions.

  Expr record, live_record;  ///< Addresses. The second is that of the moment looked at.
  Expr id, salted_id, key;   ///< Words: the id, that plus the seed's share, and its hash.
  Expr age, life, now;
  Expr present_age;    ///< `age`, whatever moment is looked at,
  Expr ago;            ///< and how far back that is.
  Expr born;           ///< Seconds after `in::kThen`.
  Expr age_in_record;  ///< How much of `present_age` it spent in the record of its birth.
  Expr took_place, alive;
  Expr strand;  ///< A word that neighbours on one ribbon share, and others do not.
  Frame frame;  ///< The emitter as it stood at the particle's birth. It lives in this frame.
  Expr roll;    ///< That frame's turn about z, in degrees.
  Values values;
  std::vector<expr::Rate> rates;  ///< What is known to change, for `move_to`.
  std::optional<Course> course;

 private:
  void find_life_stream();
  Identity identify();
  Identity recycle(const Identity& slot, Expr salt);
  void read_life(const Identity& identity);
  /// What takes `clock + offset` back into the loop, if there is one.
  [[nodiscard]] Expr wrapped(Expr clock, Expr offset) const;

  std::optional<std::uint64_t> life_stream_;  ///< Under a quota: that of the life's first draw.
  Expr life_draw_;
  std::optional<Expr> lag_;  ///< What `look_back` has taken off `now`.
  std::uint32_t param_set_ = 0;
  double period_ = 0;  ///< Of the loop.
};

/// Sets the position and velocity at birth.
void emit(Builder& b);

}  // namespace virga::particles
