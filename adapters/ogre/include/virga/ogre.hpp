// Effects as movable objects of Ogre 1.12, in the place of its particle systems:
//
//   virga::ogre::Stage stage;
//   auto effect = stage.world().load("campfire.toml");
//   auto fire = stage.play(*effect);
//   node->attachObject(fire->get());
//
// They are drawn as plain triangles with Ogre's own buffers and materials, by any render system.
#pragma once

#include <OgreMovableObject.h>

#include <memory>

#include "virga/world.hpp"

namespace virga::ogre {

class System;

/// A world that runs on Ogre's frame time. Make it after the first window, and destroy it before
/// the `Ogre::Root`.
class Stage {
 public:
  /// A `HostTexture::handle` is an `Ogre::Texture::getHandle()`. With no `log`, Ogre's is used.
  explicit Stage(WorldDef def = {});

  /// For loading effects, and for all calls on a system's instance but `advance` and `move`.
  [[nodiscard]] World& world() const;

  /// It plays while it is attached to a node, which gives it its place, rotation and scale.
  Result<std::unique_ptr<System>> play(EffectId effect, const PlayDef& def = {});

  struct State;

 private:
  std::shared_ptr<State> state_;  ///< Its systems share it, so they may outlive it.
};

/// One instance. Destroying it removes that; `World::stop` lets it play out.
class System : public Ogre::MovableObject {
 public:
  [[nodiscard]] virtual InstanceId instance() const = 0;
  /// Call it when the node has jumped, so that no trail joins the two places.
  virtual void teleport() = 0;
};

}  // namespace virga::ogre
