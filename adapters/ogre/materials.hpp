// Ogre's textures and materials for a builder's draws.
#pragma once

#include <OgreMaterial.h>
#include <OgreTexture.h>

#include <map>
#include <tuple>

#include "virga/plain.hpp"

namespace virga::ogre {

class Materials {
 public:
  explicit Materials(bool linear) : linear_(linear) {}

  /// Brings its texture up to date.
  Result<Ogre::MaterialPtr> of(const plain::Draw& draw);
  void retire(std::uint64_t texture) { skins_.erase(texture); }

 private:
  /// One texture, with a material for each way in which it is drawn.
  struct Skin {
    Skin() = default;
    Skin(const Skin&) = delete;
    Skin& operator=(const Skin&) = delete;
    ~Skin();

    Ogre::TexturePtr texture;
    std::optional<std::uint64_t> revision;  ///< Absent for a lent one.
    std::map<std::tuple<BlendFactor, BlendFactor, bool>, Ogre::MaterialPtr> materials;
  };

  void upload(const plain::Texture& texture, Skin& skin);
  Ogre::String next_name();

  bool linear_;
  std::map<std::uint64_t, Skin> skins_;
  std::uint64_t named_ = 0;
};

}  // namespace virga::ogre
