// A fire among Ogre's own opaque and transparent things, and a .particle script on a moving node.
// From the root of the source tree:  example_ogre [GL3Plus | GL] [SECONDS]
#include <Bites/OgreSGTechniqueResolverListener.h>
#include <Ogre.h>
#include <OgreRTShaderSystem.h>

#include <cstdio>
#include <cstdlib>
#include <virga/import.hpp>
#include <virga/ogre.hpp>

namespace {

using Ogre::ColourValue;
using Ogre::Vector3;

void add_box(Ogre::SceneManager& scene, const Vector3& center, const Vector3& size,
             const ColourValue& color) {
  Ogre::Entity* box = scene.createEntity(Ogre::SceneManager::PT_CUBE);
  const auto paint =
      Ogre::MaterialManager::getSingleton().create(box->getName(), Ogre::RGN_DEFAULT);
  paint->setAmbient(color);
  paint->setDiffuse(color);
  if (color.a < 1) {
    paint->setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
    paint->setDepthWriteEnabled(false);
  }
  box->setMaterial(paint);
  Ogre::SceneNode* node = scene.getRootSceneNode()->createChildSceneNode(center);
  node->setScale(size / 100);
  node->attachObject(box);
}

void build_set(Ogre::SceneManager& scene, Ogre::RenderWindow& window) {
  Ogre::Camera* camera = scene.createCamera("eye");
  camera->setNearClipDistance(0.1f);
  camera->setAutoAspectRatio(true);
  Ogre::SceneNode* eye = scene.getRootSceneNode()->createChildSceneNode(Vector3(0, 1.3f, 5));
  eye->attachObject(camera);
  eye->lookAt({0, 1, 0}, Ogre::Node::TS_WORLD);
  Ogre::Viewport* viewport = window.addViewport(camera);
  viewport->setBackgroundColour(ColourValue(0.04f, 0.06f, 0.12f));
  viewport->setMaterialScheme(Ogre::RTShader::ShaderGenerator::DEFAULT_SCHEME_NAME);

  scene.setAmbientLight(ColourValue(0.3f, 0.3f, 0.4f));
  Ogre::Light* light = scene.createLight();
  light->setDiffuseColour(ColourValue(0.7f, 0.45f, 0.25f));
  scene.getRootSceneNode()->createChildSceneNode(Vector3(0, 1, 0))->attachObject(light);

  add_box(scene, {0, -0.3f, 0}, {5, 0.2f, 4}, ColourValue(0.4f, 0.4f, 0.4f));
  add_box(scene, {0, 0.7f, 0.8f}, {0.08f, 1.8f, 0.08f}, ColourValue(0.5f, 0.5f, 0.5f));
  add_box(scene, {-0.5f, 0.6f, 0.8f}, {0.92f, 1.6f, 0.02f}, ColourValue(0.2f, 0.5f, 1, 0.6f));
  add_box(scene, {0.5f, 0.6f, -0.8f}, {0.92f, 1.6f, 0.02f}, ColourValue(0.2f, 0.3f, 0.6f, 0.6f));
}

virga::Result<std::unique_ptr<virga::ogre::System>> play(virga::ogre::Stage& stage,
                                                         const std::string& file) {
  const auto description = virga::open_effect(file);
  if (!description) return description.error();
  const auto effect = stage.world().load(*description);
  if (!effect) return effect.error();
  return stage.play(*effect);
}

virga::Status run(Ogre::Root& root, Ogre::SceneManager& scene, double seconds) {
  virga::ogre::Stage stage;
  const auto fire = play(stage, "effects/campfire.toml");
  const auto comet = play(stage, "examples/ogre/comet.particle");
  if (!fire || !comet) return fire ? comet.error() : fire.error();

  scene.getRootSceneNode()->createChildSceneNode()->attachObject(fire->get());
  Ogre::SceneNode* arm = scene.getRootSceneNode()->createChildSceneNode();
  arm->createChildSceneNode(Vector3(-1.8f, 2, 0))->attachObject(comet->get());

  Ogre::Timer timer;
  for (double now = 0; now < seconds && root.renderOneFrame();) {
    now = static_cast<double>(timer.getMilliseconds()) / 1000;
    arm->setOrientation({Ogre::Degree(static_cast<float>(100 * now)), Vector3::UNIT_Y});
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) try {
  Ogre::LogManager logs;
  logs.createLog("ogre.log", true, false, true);
  Ogre::Root root("", "", "");
  root.loadPlugin(std::string(OGRE_PLUGINS "/RenderSystem_") + (argc > 1 ? argv[1] : "GL3Plus"));
  root.setRenderSystem(root.getAvailableRenderers().front());
  root.initialise(false);
  const Ogre::NameValuePairList options{{"vsync", "true"}};
  Ogre::RenderWindow* window = root.createRenderWindow("Virga", 640, 480, false, &options);

  // Ogre's shader generator, which render systems with no fixed functions need for any material.
  auto& resources = Ogre::ResourceGroupManager::getSingleton();
  for (const char* folder : {OGRE_MEDIA "/RTShaderLib/GLSL", OGRE_MEDIA "/ShadowVolume"}) {
    resources.addResourceLocation(folder, "FileSystem", Ogre::RGN_INTERNAL);
  }
  Ogre::RTShader::ShaderGenerator::initialize();
  auto* generator = Ogre::RTShader::ShaderGenerator::getSingletonPtr();
  OgreBites::SGTechniqueResolverListener resolver(generator);
  Ogre::MaterialManager::getSingleton().addListener(&resolver);

  Ogre::SceneManager* scene = root.createSceneManager();
  generator->addSceneManager(scene);
  build_set(*scene, *window);
  const virga::Status status = run(root, *scene, argc > 2 ? std::atof(argv[2]) : 60);
  if (!status) std::fprintf(stderr, "%s\n", status.error().text().c_str());

  Ogre::MaterialManager::getSingleton().removeListener(&resolver);
  Ogre::RTShader::ShaderGenerator::destroy();
  return status ? 0 : 1;
} catch (const Ogre::Exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
