#include "oracle/ogre.hpp"

#include <OgreControllerManager.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreParticle.h>
#include <OgreParticleSystem.h>
#include <OgreParticleSystemManager.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>

#include <cstdlib>

// Ogre 1.12 frees with `delete[]` the pixels that its codec got from `malloc`.
// NOLINTNEXTLINE(readability-identifier-naming): AddressSanitizer looks for this name.
extern "C" const char* __asan_default_options() { return "alloc_dealloc_mismatch=0"; }

namespace virga::oracle {
namespace {

std::vector<Particle> visible_particles(Ogre::ParticleSystem& system) {
  std::vector<Particle> particles;
  particles.reserve(system.getNumParticles());
  for (const Ogre::Particle* p : system._getActiveParticles()) {
    if (p->mParticleType != Ogre::Particle::Visual) continue;
    const bool own = p->hasOwnDimensions();
    particles.push_back({.position = {p->mPosition.x, p->mPosition.y, p->mPosition.z},
                         .age = p->mTotalTimeToLive - p->mTimeToLive,
                         .size = {own ? p->getOwnWidth() : system.getDefaultWidth(),
                                  own ? p->getOwnHeight() : system.getDefaultHeight()},
                         .color = {p->mColour.r, p->mColour.g, p->mColour.b, p->mColour.a}});
  }
  return particles;
}

}  // namespace

struct Player::Engine {
  struct SilentLog : Ogre::LogManager {
    SilentLog() { createLog("silent", true, false, true); }
  };

  SilentLog log;
  Ogre::DefaultHardwareBufferManager buffers;  // Must outlive the root.
  Ogre::Root root{"", "", ""};
  Ogre::ControllerManager controllers;
  Ogre::SceneManager* scene = nullptr;
};

Player::Player(const std::string& script, const std::string& folder)
    : engine_(std::make_unique<Engine>()) {
  // What opening a window would do.
  engine_->root.loadPlugin(OGRE_PLUGINS "/Plugin_ParticleFX");
  auto& materials = Ogre::MaterialManager::getSingleton();
  materials.initialise();
  for (const bool lit : {true, false}) materials.getDefaultMaterial(lit)->removeAllTechniques();
  auto& systems = Ogre::ParticleSystemManager::getSingleton();
  systems._initialise();
  engine_->scene = engine_->root.createSceneManager();

  if (script.find("ColourImage") != std::string::npos) {
    engine_->root.loadPlugin(OGRE_PLUGINS "/Codec_STBI");
    Ogre::ResourceGroupManager::getSingleton().addResourceLocation(folder, "FileSystem");
  }
  std::string text = script;
  Ogre::DataStreamPtr stream = std::make_shared<Ogre::MemoryDataStream>(text.data(), text.size());
  systems.parseScript(stream, Ogre::RGN_DEFAULT);
}

Player::~Player() { engine_->root.destroySceneManager(engine_->scene); }

std::vector<std::vector<Particle>> Player::play(const std::string& name,
                                                const std::vector<int>& frames, unsigned seed) {
  std::srand(seed + 1);
  Ogre::ParticleSystem* system = engine_->scene->createParticleSystem("played", name);
  system->setBoundsAutoUpdated(false);
  engine_->scene->getRootSceneNode()->attachObject(system);
  std::vector<std::vector<Particle>> seen;
  int frame = 0;
  for (const int until : frames) {
    for (; frame < until; ++frame) system->_update(1.0f / 60);
    seen.push_back(visible_particles(*system));
  }
  engine_->scene->destroyParticleSystem(system);
  return seen;
}

}  // namespace virga::oracle
