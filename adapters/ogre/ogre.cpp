#include "virga/ogre.hpp"

#include <OgreCamera.h>
#include <OgreControllerManager.h>
#include <OgreHardwareBufferManager.h>
#include <OgreLogManager.h>
#include <OgreRenderOperation.h>
#include <OgreRenderQueue.h>
#include <OgreSceneManager.h>
#include <OgreViewport.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>

#include "materials.hpp"

namespace virga::ogre {
namespace {

/// A frame that took longer, as one in a debugger does, is not caught up with.
constexpr double kLongestFrame = 1;
constexpr auto kStreamed = Ogre::HardwareBuffer::HBU_DYNAMIC_WRITE_ONLY_DISCARDABLE;

Mat4 columns_of(const Ogre::Matrix4& matrix) {
  Mat4 columns{};
  for (std::size_t i = 0; i < 16; ++i) columns[i] = static_cast<float>(matrix[i % 4][i / 4]);
  return columns;
}

Transform place_of(const Ogre::Node& node) {
  const Ogre::Vector3f at(node._getDerivedPosition()), scale(node._getDerivedScale());
  const Ogre::Quaternion& turn = node._getDerivedOrientation();
  const auto real = [](Ogre::Real x) { return static_cast<float>(x); };
  return {{at[0], at[1], at[2]},
          {real(turn.x), real(turn.y), real(turn.z), real(turn.w)},
          std::max({std::abs(scale[0]), std::abs(scale[1]), std::abs(scale[2]), 1e-6f})};
}

}  // namespace

/// One draw of a system.
struct Piece final : Ogre::Renderable {
  Piece() {
    Ogre::VertexDeclaration& layout = *vertices.vertexDeclaration;
    layout.addElement(0, offsetof(plain::Vertex, x), Ogre::VET_FLOAT3, Ogre::VES_POSITION);
    layout.addElement(0, offsetof(plain::Vertex, rgba), Ogre::VET_UBYTE4_NORM, Ogre::VES_DIFFUSE);
    layout.addElement(0, offsetof(plain::Vertex, u), Ogre::VET_FLOAT2,
                      Ogre::VES_TEXTURE_COORDINATES);
  }

  const Ogre::MaterialPtr& getMaterial() const override { return material; }
  void getRenderOperation(Ogre::RenderOperation& operation) override {
    operation.operationType = Ogre::RenderOperation::OT_TRIANGLE_LIST;
    operation.vertexData = &vertices;
    operation.useIndexes = true;
    operation.indexData = &indices;
  }
  void getWorldTransforms(Ogre::Matrix4* matrix) const override {
    *matrix = Ogre::Matrix4::IDENTITY;
  }
  Ogre::Real getSquaredViewDepth(const Ogre::Camera* /*camera*/) const override { return depth; }
  const Ogre::LightList& getLights() const override { return lights; }

  Ogre::MaterialPtr material;
  Ogre::VertexData vertices;
  Ogre::IndexData indices;
  Ogre::Real depth = 0;
  Ogre::LightList lights;
};

class PlayingSystem;

struct Stage::State {
  explicit State(const WorldDef& def);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { Ogre::ControllerManager::getSingleton().destroyController(clock); }

  void advance(double seconds);
  /// One that comes again in every frame is logged once.
  void report(const Error& error) {
    if (std::exchange(reported, error.message) != error.message) log(error);
  }

  World world;
  Log log;
  std::string reported;
  plain::Builder builder{{.short_indices = true}};
  Materials materials;
  std::vector<PlayingSystem*> systems;
  Ogre::Controller<Ogre::Real>* clock = nullptr;
};

class Clock final : public Ogre::ControllerValue<Ogre::Real> {
 public:
  explicit Clock(Stage::State& stage) : stage_(stage) {}

  Ogre::Real getValue() const override { return 0; }
  void setValue(Ogre::Real seconds) override { stage_.advance(seconds); }

 private:
  Stage::State& stage_;
};

class PlayingSystem final : public System {
 public:
  PlayingSystem(std::shared_ptr<Stage::State> stage, InstanceId instance)
      : stage_(std::move(stage)), instance_(instance) {
    setCastShadows(false);
    const DrawList& list = stage_->world.draw_list({}, {.instances = std::span(&instance_, 1)});
    fills_view_ = std::ranges::any_of(list.batches, &Batch::fills_view);
    stage_->world.set_paused(instance_, true);
    stage_->systems.push_back(this);
  }
  ~PlayingSystem() override {
    std::erase(stage_->systems, this);
    stage_->world.remove(instance_);
  }

  InstanceId instance() const override { return instance_; }
  void teleport() override { jumped_ = true; }

  void follow_node() {
    if (mParentNode == nullptr) return;
    const Transform place = place_of(*mParentNode);
    if (std::exchange(jumped_, false)) {
      stage_->world.teleport(instance_, place);
    } else if (place != place_) {
      stage_->world.move(instance_, place);
    }
    place_ = place;
  }

  void update_bounds() {
    if (mParentNode == nullptr) return;
    const Result<Box> box = stage_->world.bounds(instance_);
    bounds_.setNull();
    if (box && !box->empty()) {
      const Ogre::Vector3 min(box->min.x, box->min.y, box->min.z);
      const Ogre::Vector3 max(box->max.x, box->max.y, box->max.z);
      bounds_.setExtents(min, max);
      if (!std::isfinite((max - min).squaredLength())) bounds_.setInfinite();
    }
    if (box && fills_view_) bounds_.setInfinite();
    mParentNode->needUpdate();
  }

  const Ogre::String& getMovableType() const override {
    static const Ogre::String type = "Virga";
    return type;
  }
  Ogre::uint32 getTypeFlags() const override { return Ogre::SceneManager::FX_TYPE_MASK; }

  // Particles stay behind in the world, so that is where the bounds are known.
  const Ogre::AxisAlignedBox& getWorldBoundingBox(bool /*derive*/) const override {
    return bounds_;
  }
  const Ogre::AxisAlignedBox& getBoundingBox() const override {
    local_bounds_ = bounds_;
    local_bounds_.transform(_getParentNodeFullTransform().inverse());
    return local_bounds_;
  }
  Ogre::Real getBoundingRadius() const override {
    return Ogre::Math::boundingRadiusFromAABB(getBoundingBox());
  }

  void _notifyAttached(Ogre::Node* parent, bool is_tag_point) override {
    System::_notifyAttached(parent, is_tag_point);
    stage_->world.set_paused(instance_, parent == nullptr);
    jumped_ = true;
  }
  void _notifyCurrentCamera(Ogre::Camera* camera) override {
    System::_notifyCurrentCamera(camera);
    camera_ = camera;
  }

  void _updateRenderQueue(Ogre::RenderQueue* queue) override {
    if (const Status built = build(); !built) stage_->report(built.error());
    // Ogre sorts by depth alone, so each layer is made a shade nearer than the one before.
    Ogre::Real depth = mParentNode->getSquaredViewDepth(camera_) + 1;
    for (std::size_t i = 0; i < drawn_; ++i) {
      pieces_[i].depth = depth *= 1 - 4e-7f;
      queue->addRenderable(&pieces_[i], mRenderQueueID, mRenderQueuePriority);
    }
  }
  void visitRenderables(Ogre::Renderable::Visitor* visitor, bool /*debug*/) override {
    for (std::size_t i = 0; i < drawn_; ++i) visitor->visit(&pieces_[i], 0, false);
  }

 private:
  Status build() {
    drawn_ = 0;
    const Ogre::Viewport& viewport = *camera_->getSceneManager()->getCurrentViewport();
    const Result<plain::Frame> frame = stage_->builder.build(
        stage_->world,
        {columns_of(camera_->getViewMatrix(true)), columns_of(camera_->getProjectionMatrix())},
        {.width = viewport.getActualWidth(),
         .height = viewport.getActualHeight(),
         .selection = {.instances = std::span(&instance_, 1)}});
    if (!frame) return frame.error();
    for (const std::uint64_t texture : frame->retired) stage_->materials.retire(texture);
    if (frame->vertices.empty()) return {};
    upload(*frame);
    std::size_t first_index = 0;
    for (const plain::Draw& draw : frame->draws) {
      Result<Ogre::MaterialPtr> material = stage_->materials.of(draw);
      if (!material) return material.error();
      Piece& piece = drawn_ < pieces_.size() ? pieces_[drawn_] : pieces_.emplace_back();
      ++drawn_;
      piece.material = *std::move(material);
      piece.vertices.vertexBufferBinding->setBinding(0, vertices_);
      piece.vertices.vertexStart = draw.first_vertex;
      piece.vertices.vertexCount = draw.vertices.size();
      piece.indices.indexBuffer = indices_;
      piece.indices.indexStart = first_index;
      first_index += piece.indices.indexCount = draw.short_indices.size();
    }
    return {};
  }

  void upload(const plain::Frame& frame) {
    auto& buffers = Ogre::HardwareBufferManager::getSingleton();
    if (!vertices_ || vertices_->getNumVertices() < frame.vertices.size()) {
      vertices_ = buffers.createVertexBuffer(sizeof(plain::Vertex),
                                             std::bit_ceil(frame.vertices.size()), kStreamed);
    }
    vertices_->writeData(0, frame.vertices.size_bytes(), frame.vertices.data(), true);
    std::size_t count = 0;
    for (const plain::Draw& draw : frame.draws) count += draw.short_indices.size();
    if (!indices_ || indices_->getNumIndexes() < count) {
      indices_ = buffers.createIndexBuffer(Ogre::HardwareIndexBuffer::IT_16BIT,
                                           std::bit_ceil(count), kStreamed);
    }
    const Ogre::HardwareBufferLockGuard lock(indices_, Ogre::HardwareBuffer::HBL_DISCARD);
    auto* out = static_cast<std::uint16_t*>(lock.pData);
    for (const plain::Draw& draw : frame.draws)
      out = std::ranges::copy(draw.short_indices, out).out;
  }

  std::shared_ptr<Stage::State> stage_;
  InstanceId instance_;
  Transform place_;
  bool jumped_ = true, fills_view_ = false;
  Ogre::AxisAlignedBox bounds_;
  mutable Ogre::AxisAlignedBox local_bounds_;
  const Ogre::Camera* camera_ = nullptr;
  Ogre::HardwareVertexBufferSharedPtr vertices_;
  Ogre::HardwareIndexBufferSharedPtr indices_;
  std::deque<Piece> pieces_;
  std::size_t drawn_ = 0;
};

Stage::State::State(const WorldDef& def) : world(def), log(def.log), materials(def.linear) {
  clock = Ogre::ControllerManager::getSingleton().createFrameTimePassthroughController(
      std::make_shared<Clock>(*this));
}

void Stage::State::advance(double seconds) {
  for (PlayingSystem* system : systems) system->follow_node();
  const Status status = world.advance(std::clamp(seconds, 0.0, kLongestFrame));
  if (!status) report(status.error());
  for (PlayingSystem* system : systems) system->update_bounds();
}

Stage::Stage(WorldDef def) {
  if (!def.log) {
    def.log = [](const Error& warning) {
      Ogre::LogManager::getSingleton().logWarning("Virga: " + warning.text());
    };
  }
  state_ = std::make_shared<State>(def);
}

World& Stage::world() const { return state_->world; }

Result<std::unique_ptr<System>> Stage::play(EffectId effect, const PlayDef& def) {
  const Playing playing = state_->world.play(effect, def);
  if (!playing) return playing.error();
  return std::unique_ptr<System>(std::make_unique<PlayingSystem>(state_, playing));
}

}  // namespace virga::ogre
