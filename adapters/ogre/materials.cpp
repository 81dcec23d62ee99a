#include "materials.hpp"

#include <OgreHardwarePixelBuffer.h>
#include <OgreMaterialManager.h>
#include <OgrePass.h>
#include <OgreTechnique.h>
#include <OgreTextureManager.h>

#include <bit>

namespace virga::ogre {
namespace {

Ogre::SceneBlendFactor factor_of(BlendFactor factor) {
  // In the order of `BlendFactor`. Ogre has no saturating one, which on an opaque target is zero.
  constexpr Ogre::SceneBlendFactor kFactors[] = {
      Ogre::SBF_ZERO,          Ogre::SBF_ONE,
      Ogre::SBF_SOURCE_COLOUR, Ogre::SBF_ONE_MINUS_SOURCE_COLOUR,
      Ogre::SBF_SOURCE_ALPHA,  Ogre::SBF_ONE_MINUS_SOURCE_ALPHA,
      Ogre::SBF_DEST_ALPHA,    Ogre::SBF_ONE_MINUS_DEST_ALPHA,
      Ogre::SBF_DEST_COLOUR,   Ogre::SBF_ONE_MINUS_DEST_COLOUR,
      Ogre::SBF_ZERO};
  return kFactors[static_cast<int>(factor)];
}

void describe(const plain::Draw& draw, const Ogre::TexturePtr& texture, Ogre::Material& material) {
  material.setReceiveShadows(false);
  Ogre::Pass& pass = *material.getTechnique(0)->getPass(0);
  pass.setLightingEnabled(false);
  pass.setVertexColourTracking(Ogre::TVC_DIFFUSE);
  // Fog would colour the transparent part of a premultiplied quad.
  pass.setFog(true, Ogre::FOG_NONE);
  pass.setCullingMode(Ogre::CULL_NONE);
  pass.setDepthWriteEnabled(false);
  pass.setDepthCheckEnabled(!draw.fills_view);
  pass.setTransparentSortingForced(true);
  const bool covers = draw.blend.destination != BlendFactor::One;
  pass.setSeparateSceneBlending(factor_of(draw.blend.source), factor_of(draw.blend.destination),
                                covers ? Ogre::SBF_ONE : Ogre::SBF_ZERO,
                                covers ? Ogre::SBF_ONE_MINUS_SOURCE_ALPHA : Ogre::SBF_ONE);
  Ogre::TextureUnitState& unit = *pass.createTextureUnitState();
  unit.setTexture(texture);
  unit.setTextureFiltering(draw.texture->smooth ? Ogre::TFO_TRILINEAR : Ogre::TFO_NONE);
  unit.setTextureAddressingMode(draw.texture->repeats ? Ogre::TAM_WRAP : Ogre::TAM_CLAMP);
  material.load();
}

}  // namespace

Materials::Skin::~Skin() {
  for (const auto& [way, material] : materials) {
    Ogre::MaterialManager::getSingleton().remove(material);
  }
  if (revision) Ogre::TextureManager::getSingleton().remove(texture);
}

Ogre::String Materials::next_name() {
  return "Virga/" + std::to_string(std::bit_cast<std::uintptr_t>(this)) + "/" +
         std::to_string(++named_);
}

void Materials::upload(const plain::Texture& texture, Skin& skin) {
  const auto width = static_cast<Ogre::uint>(texture.width);
  const auto height = static_cast<Ogre::uint>(texture.height);
  if (!skin.texture) {
    skin.texture = Ogre::TextureManager::getSingleton().createManual(
        next_name(), Ogre::RGN_INTERNAL, Ogre::TEX_TYPE_2D, width, height, texture.levels - 1,
        Ogre::PF_BYTE_RGBA, Ogre::TU_DEFAULT, nullptr, linear_);
  }
  skin.texture->getBuffer()->blitFromMemory(
      {width, height, 1, Ogre::PF_BYTE_RGBA, const_cast<std::uint8_t*>(texture.rgba)});
  skin.revision = texture.revision;
}

Result<Ogre::MaterialPtr> Materials::of(const plain::Draw& draw) {
  const plain::Texture& texture = *draw.texture;
  Skin& skin = skins_[texture.id];
  if (texture.rgba != nullptr && skin.revision != texture.revision) upload(texture, skin);
  if (!skin.texture) {
    skin.texture = std::static_pointer_cast<Ogre::Texture>(
        Ogre::TextureManager::getSingleton().getByHandle(texture.handle));
  }
  if (!skin.texture) {
    return Error{"the host lent " + std::to_string(texture.handle) + ", which is no Ogre texture"};
  }
  Ogre::MaterialPtr& material =
      skin.materials[{draw.blend.source, draw.blend.destination, draw.fills_view}];
  if (!material) {
    material = Ogre::MaterialManager::getSingleton().create(next_name(), Ogre::RGN_INTERNAL);
    describe(draw, skin.texture, *material);
  }
  return material;
}

}  // namespace virga::ogre
