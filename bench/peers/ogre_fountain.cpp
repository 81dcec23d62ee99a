// The fountain in Ogre's particle system, with no window, and set up to be as fast as it can be.
#include <Ogre.h>
#include <OgreBillboardParticleRenderer.h>
#include <OgreDefaultHardwareBufferManager.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "fountain.hpp"
#include "timing.hpp"

namespace virga::bench {
namespace {

/// 16-bit indices reach 16,384 quads, so a larger fountain is several systems. That also keeps each
/// emitter far below its limit of 65,535 particles a frame.
constexpr std::size_t kPerSystem = 15000;

Ogre::BillboardSet& billboards(Ogre::ParticleSystem& system) {
  return *static_cast<Ogre::BillboardParticleRenderer*>(system.getRenderer())->getBillboardSet();
}

struct Parts {
  std::string emitter;
  std::vector<std::string> affectors;
};

Ogre::NameValuePairList settings_of(const std::string& affector) {
  const auto text = [](const auto& value) { return Ogre::StringConverter::toString(value); };
  const std::map<std::string, Ogre::NameValuePairList> all{
      {"LinearForce", {{"force_vector", "0 -9.8 0"}}},
      {"ColourFader", {{"alpha", "-0.4"}}},
      {"ColourInterpolator",
       {{"time0", "0"}, {"time1", "0.4"}, {"colour1", "1 0.6 0.2 1"}, {"time2", "1"}}},
      {"Scaler", {{"rate", "0.05"}}},
      {"Rotator", {{"rotation_speed_range_start", "-90"}, {"rotation_speed_range_end", "90"}}},
      {"DirectionRandomiser", {{"randomness", text(kRandomness)}}},
      {"DeflectorPlane",
       {{"plane_point", text(Ogre::Vector3(0, kFloor, 0))}, {"bounce", text(kBounce)}}},
  };
  return all.at(affector);
}

Ogre::ParticleSystem* make_system(Ogre::SceneManager& scene, float live, const Parts& parts) {
  auto* system = scene.createParticleSystem(static_cast<std::size_t>(live * 1.05f) + 64);
  system->setDefaultDimensions(0.1f, 0.1f);
  system->setSortingEnabled(false);
  system->setCullIndividually(false);
  system->setBoundsAutoUpdated(false);
  system->setKeepParticlesInLocalSpace(true);  // Skips a transform at each birth.
  billboards(*system).setBillboardRotationType(Ogre::BBR_VERTEX);

  Ogre::ParticleEmitter* emitter = system->addEmitter(parts.emitter);
  emitter->setDirection(Ogre::Vector3::UNIT_Y);
  emitter->setAngle(Ogre::Degree(20));
  emitter->setParticleVelocity(4, 6);
  emitter->setTimeToLive(1.5f, 2.5f);
  emitter->setEmissionRate(live / 2);
  emitter->setColour(Ogre::ColourValue(1, 0.5f, 0.1f), Ogre::ColourValue(1, 0.9f, 0.4f));

  for (const std::string& type : parts.affectors) {
    system->addAffector(type)->setParameterList(settings_of(type));
  }
  scene.getRootSceneNode()->attachObject(system);
  return system;
}

/// Whether the buffer holds a quad within the indices' reach for each live particle, with its
/// present place, size and angle.
bool vertices_match(Ogre::ParticleSystem* system) {
  Ogre::RenderOperation operation;
  billboards(*system).getRenderOperation(operation);
  const std::size_t count = operation.vertexData->vertexCount;
  if (count != 4 * system->getNumParticles() || count > 65536) return false;

  const Ogre::HardwareBufferLockGuard lock(operation.vertexData->vertexBufferBinding->getBuffer(0),
                                           Ogre::HardwareBuffer::HBL_READ_ONLY);
  constexpr std::size_t kVertexWords = 6;  // xyz, rgba8, uv.
  const auto* quad = static_cast<const float*>(lock.pData);
  for (const Ogre::Particle* particle : system->_getActiveParticles()) {
    const Ogre::Vector3 first(quad), second(quad + kVertexWords), last(quad + 3 * kVertexWords);
    const float width =
        particle->hasOwnDimensions() ? particle->getOwnWidth() : system->getDefaultWidth();
    const float across = width * Ogre::Math::Cos(particle->mRotation);
    const bool matches = first.midPoint(last).distance(particle->mPosition) < 1e-4f &&
                         std::abs(second.x - first.x - across) < 1e-4f;
    if (!matches) return false;
    quad += 4 * kVertexWords;
  }
  return true;
}

struct SilentLog : Ogre::LogManager {
  SilentLog() { createLog("silent", true, false, true); }
};

/// Nothing can draw here, so each batch is turned away at the queue, with its vertices written.
struct NoDraw : Ogre::RenderQueue::RenderableListener {
  bool renderableQueued(Ogre::Renderable*, Ogre::uint8, Ogre::ushort, Ogre::Technique**,
                        Ogre::RenderQueue*) override {
    return false;
  }
};

class OgreFountain final : public Fountain {
 public:
  OgreFountain(std::size_t particles, const Parts& parts) {
    // What opening a window would do.
    root_.loadPlugin(OGRE_PLUGINS "/Plugin_ParticleFX");
    auto& materials = Ogre::MaterialManager::getSingleton();
    materials.initialise();
    for (const bool lit : {true, false}) {  // Compiling a technique needs a render system.
      materials.getDefaultMaterial(lit)->removeAllTechniques();
    }
    Ogre::ParticleSystemManager::getSingleton()._initialise();

    scene_ = root_.createSceneManager();
    camera_ = scene_->createCamera("camera");
    scene_->getRootSceneNode()
        ->createChildSceneNode(Ogre::Vector3(0, 0, 20))
        ->attachObject(camera_);
    scene_->getRenderQueue()->setRenderableListener(&no_draw_);

    systems_.resize((particles + kPerSystem - 1) / kPerSystem);
    const float each = static_cast<float>(particles) / static_cast<float>(systems_.size());
    for (auto*& system : systems_) system = make_system(*scene_, each, parts);
    for (auto* system : systems_) system->fastForward(kWarmFrames * kStep, kStep);
  }

  ~OgreFountain() override { root_.destroySceneManager(scene_); }

  /// As in Ogre's own frame: every system is updated, and then every system's vertices are built.
  void frame() override {
    for (auto* system : systems_) system->_update(kStep);
    for (auto* system : systems_) {
      system->_notifyCurrentCamera(camera_);
      system->_updateRenderQueue(scene_->getRenderQueue());
    }
  }

  [[nodiscard]] std::size_t live() const override {
    std::size_t count = 0;
    for (const auto* system : systems_) count += system->getNumParticles();
    return count;
  }

  [[nodiscard]] bool output_is_whole() const override {
    return std::ranges::all_of(systems_, vertices_match);
  }

 private:
  SilentLog log_;
  Ogre::DefaultHardwareBufferManager buffers_;  ///< Must outlive the root.
  Ogre::Root root_{"", "", ""};
  Ogre::ControllerManager controllers_;
  NoDraw no_draw_;
  Ogre::SceneManager* scene_ = nullptr;
  Ogre::Camera* camera_ = nullptr;
  std::vector<Ogre::ParticleSystem*> systems_;
};

}  // namespace

std::unique_ptr<Fountain> make_ogre_fountain(std::size_t particles, Kind kind) {
  Parts parts{"Point", {"LinearForce", "ColourFader", "Scaler", "Rotator"}};
  if (kind == Kind::Rough) {
    parts.affectors.insert(parts.affectors.end(), {"DirectionRandomiser", "DeflectorPlane"});
  }
  return std::make_unique<OgreFountain>(particles, parts);
}

std::unique_ptr<Fountain> make_ogre_feature(std::size_t particles, const std::string& emitter,
                                            const std::string& affector) {
  return std::make_unique<OgreFountain>(
      particles, Parts{emitter, std::vector(affector.empty() ? 0 : 1, affector)});
}

}  // namespace virga::bench
