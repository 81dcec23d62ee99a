// A physics engine that is known only by the lists that the host gives.
#include <algorithm>

#include "c/shim.hpp"
#include "virga/physics_link.hpp"

using namespace virga;
using namespace virga::c;

using physics::Key;

namespace virga::c {

class ListedEngine final : public physics::Engine {
 public:
  /// The list is read until the end of the next push. Only its keys are needed after that.
  void take(std::span<const virga_link_body> bodies) {
    next_places_.clear();
    for (const virga_link_body& body : bodies) {
      for (const auto& shape : items(body.shapes, body.shape_count, "a body's 'shapes'")) {
        items(shape.points, shape.point_count, "a shape's 'points'");
      }
      next_places_.emplace_back(body.key, next_places_.size());
    }
    std::ranges::sort(next_places_);
    if (std::ranges::adjacent_find(next_places_, {}, &Place::first) != next_places_.end()) {
      throw Refusal(VIRGA_INVALID, "two bodies", " have one 'key'");
    }
    places_.swap(next_places_);
    bodies_ = bodies;
  }

  [[nodiscard]] const virga_link_shape& shape(Key key) {
    // They are asked for in order.
    if (next_ + 1 < shapes_.size() && shapes_[next_ + 1].key == key) ++next_;
    if (shapes_[next_].key != key) {
      next_ = static_cast<std::size_t>(std::ranges::find(shapes_, key, &virga_link_shape::key) -
                                       shapes_.begin());
    }
    return shapes_[next_];
  }

  void list_bodies(std::vector<Key>& bodies) override {
    for (const virga_link_body& body : bodies_) bodies.push_back(body.key);
  }

  void keep_living(std::vector<Key>& /*bodies*/) override {}

  void list_shapes(Key body, std::vector<Key>& shapes) override {
    const virga_link_body& listed = bodies_[place_of(body)];
    shapes_ = {listed.shapes, listed.shape_count};
    next_ = 0;
    for (const virga_link_shape& each : shapes_) shapes.push_back(each.key);
  }

  physics::BodyState state(Key key, double /*tick*/) override {
    const virga_link_body& body = bodies_[place_of(key)];
    return {twin(body.position), body.angle, twin(body.velocity), body.spin, twin(body.mass)};
  }

  void describe(Key key, physics::Piece& piece) override {
    const virga_link_shape& listed = shape(key);
    const std::span<const Vec2> points = twins(listed.points, listed.point_count, "");
    piece.points.assign(points.begin(), points.end());
    piece.radius = listed.radius;
    piece.line = listed.line;
  }

  void apply(Key body, Vec2 force, float torque, bool wake) override {
    forces.push_back({place_of(body), twin(force), torque, wake});
  }

  std::vector<virga_link_force> forces;

 private:
  using Place = std::pair<Key, std::size_t>;

  [[nodiscard]] std::size_t place_of(Key body) const {
    return std::ranges::lower_bound(places_, body, {}, &Place::first)->second;
  }

  std::span<const virga_link_body> bodies_;
  std::vector<Place> places_, next_places_;
  std::span<const virga_link_shape> shapes_;  ///< Of the body whose shapes were last listed.
  std::size_t next_ = 0;
};

struct Link {
  virga_liquid liquid;
  std::uint64_t tag;
  ListedEngine& engine;
  physics::KeyedLink link;
};

}  // namespace virga::c

namespace {

/// Runs `body(link)`, if the link's liquid is still there.
template <class Body>
virga_status with_link(virga_world* world, virga_link handle, const Body& body) {
  return call(world, [&]() -> Status {
    Link& link = *find(world->links, handle, "the link");
    const auto alive = find_liquid(*world, link.liquid);
    return body(link);
  });
}

}  // namespace

virga_status virga_link_create(virga_world* world, virga_liquid liquid, float scale,
                               float water_density, virga_link* link) {
  return call(world, liquid, [&](liquid::Liquid& it) {
    auto owned = std::make_unique<ListedEngine>();
    ListedEngine& engine = *owned;
    physics::LinkDef<Key> def{.scale = scale, .water_density = water_density};
    def.filter = [&engine](Key key) {
      const virga_link_shape& shape = engine.shape(key);
      return physics::Treatment{true, substances(shape.passes), shape.report, shape.margin};
    };
    // Links to one liquid must differ in their tags.
    std::vector<std::uint64_t> taken;
    world->links.each([&](virga_link /*id*/, const std::shared_ptr<Link>& other) {
      if (other->liquid.index == liquid.index) taken.push_back(other->tag);
    });
    while (std::ranges::count(taken, def.tag) > 0) ++def.tag;
    const auto made = std::make_shared<Link>(
        Link{liquid, def.tag, engine, physics::KeyedLink(it, std::move(owned), def)});
    const Status valid = made->link.push();
    return valid ? keep(world->links, made, link) : valid;
  });
}

virga_status virga_link_destroy(virga_world* world, virga_link link) {
  return call(world, [&] {
    Link& it = *find(world->links, link, "the link");
    const LiquidHandle* liquid = world->liquids.find(it.liquid);
    if (liquid != nullptr && !liquid->liquid.expired()) it.link.clear();
    return destroy(world->links, link, "the link");
  });
}

virga_status virga_link_push(virga_world* world, virga_link link, const virga_link_body* bodies,
                             size_t count) {
  return with_link(world, link, [&](Link& it) {
    it.engine.take(items(bodies, count, "'bodies'"));
    return it.link.push();
  });
}

virga_status virga_link_pull(virga_world* world, virga_link link, const virga_link_force** forces,
                             size_t* count) {
  return with_link(world, link, [&](Link& it) {
    it.engine.forces.clear();
    it.link.pull();
    return give(it.engine.forces, forces, count);
  });
}

virga_status virga_link_reconnect(virga_world* world, virga_link link) {
  return with_link(world, link, [](Link& it) {
    it.link.reconnect();
    return Status();
  });
}

virga_status virga_link_shape_of(virga_world* world, virga_link link, virga_solid solid,
                                 uint64_t* key) {
  return with_link(world, link, [&](Link& it) {
    const std::optional<Key> found = it.link.shape_key(twin(solid));
    if (!found) throw Refusal(VIRGA_STALE, "the solid", " stands for none of the link's shapes");
    return give(*found, key);
  });
}
