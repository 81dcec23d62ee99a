// Keeps a liquid's bodies and solids like an engine's.
//
// Engines do not say what has changed, and they use addresses again. So each push lists what lives
// and compares it with what was seen before. A remembered key is never handed to the engine.
#pragma once

#include <unordered_map>

#include "conversions.hpp"
#include "strays.hpp"

namespace virga::physics {

class Mirror {
 public:
  Mirror(liquid::Liquid& liquid, std::unique_ptr<Engine> engine, LinkDef<Key> def);

  [[nodiscard]] liquid::Liquid& liquid() const { return liquid_; }
  Status push();
  void pull();
  void reconnect();
  void clear();
  [[nodiscard]] std::optional<Key> shape_key(liquid::SolidId solid) const;
  [[nodiscard]] liquid::BodyId body_id(Key body) const;

 private:
  /// One of the engine's shapes. Its stamp is also its solid's `user`, which snapshots keep.
  struct Part {
    Key shape = 0;
    std::uint64_t stamp = 0;
    liquid::SolidId solid{};  ///< Null while the liquid refuses it.
  };
  /// One of the engine's bodies.
  struct Twin {
    liquid::BodyId id{};
    std::vector<Part> parts{};
    std::optional<liquid::Pose> parked{};  ///< Where it stands, if it needs no further orders.
    std::uint64_t round = 0;               ///< The last push that met it.
    bool was_wet = false;                  ///< Whether liquid pushed it before the last tick.
    bool movable = false;                  ///< Whether it has mass or inertia.
  };

  [[nodiscard]] bool in_touch() const;
  void describe(Key shape);
  void read_parts(Key body);
  void follow(Key body);
  Twin* meet(Key body, const liquid::Motion& motion);
  [[nodiscard]] std::vector<Part> parts_in_liquid(liquid::BodyId body) const;
  Status drive(Twin& twin, const liquid::Motion& motion, const liquid::Mass& mass);
  void refit(Twin& twin);
  liquid::SolidId build(liquid::BodyId body, const Part& part, const Treatment& treatment);
  void remove_missing();
  void complain(const Error& error);

  liquid::Liquid& liquid_;
  std::unique_ptr<Engine> engine_;
  LinkDef<Key> def_;
  Units units_;

  std::unordered_map<Key, Twin> twins_;
  std::vector<Part> by_solid_;  ///< At the index of each one's solid.
  std::vector<Key> movable_;    ///< The bodies that the liquid can move.
  Strays strays_;
  std::uint64_t round_ = 0;
  std::optional<std::uint64_t> ticks_;  ///< The liquid's, when last seen. Absent: out of touch.

  // Of the push in progress.
  std::size_t met_ = 0;
  Status status_;
  std::vector<Key> bodies_, shapes_;
  std::vector<Part> parts_;
  std::vector<Treatment> treatments_;
  Piece piece_;
};

}  // namespace virga::physics
