// Shapes are saved as their edges, so that a snapshot holds whatever later becomes of tessellation.
// Trees and contours are worked out afresh.
#include "liquid/archive.hpp"
#include "liquid/solids.hpp"

namespace virga::liquid {
namespace {

/// Above anything that the host's floats can give, and far below overflow.
constexpr double kHuge = 1e140;
/// Outlines stray a little beyond their shapes.
constexpr double kEdgeReach = 2 * kWorldReach;

}  // namespace

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Twist>& twist) {
  archive(twist.x, twist.y, twist.turn);
  archive.require(within({twist.x, twist.y}, kHuge) && std::abs(twist.turn) <= kHuge,
                  "a body's motion");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Frame>& frame) {
  archive(frame.position, frame.turn);
  archive.require(within(frame.position, kWorldReach) && std::abs(length(frame.turn) - 1) < 1e-9,
                  "a body's pose");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Body>& body) {
  archive(body.frame, body.center, body.velocity, body.impulse);
  archive.require(within(body.center, kWorldReach), "a body's centre");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Drive>& drive) {
  archive(drive.user, drive.mass, drive.inertia, drive.angle, drive.order, drive.goal.position,
          drive.goal.angle, drive.followed, drive.given, drive.surplus, drive.anchor, drive.soaked,
          drive.resting, drive.support);
  for (const double mass : {drive.mass, drive.inertia}) {
    archive.require(mass == 0 || (mass >= Drive::kLeastMass && mass <= kHuge), "a body's mass");
  }
  archive.require(drive.order <= Order::Arrive && within(drive.goal.position, kWorldReach) &&
                      within({drive.angle, drive.goal.angle}, kHuge),
                  "a body's goal");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Segment>& edge) {
  archive(edge.a, edge.b);
  archive.require(
      within(edge.a, kEdgeReach) && within(edge.b, kEdgeReach) && length(edge.b - edge.a) > 0,
      "a solid's edge");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, SolidDef>& def) {
  archive(def.body, def.passes, def.report, def.user);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Mask>& mask) {
  archive(mask.origin, mask.pixel, mask.columns, mask.rows, mask.pixels);
  archive.require(mask.check() && mask.pixels.size() == mask.size(), "a mask");
}

namespace {

template <class T, class Id>
bool read_ids(Reader& reader, Slots<T, Id>& slots) {
  Array<std::uint32_t> generations, free_list;
  reader(generations, free_list);
  // The first place is the liquid's own.
  return reader.require(
      !generations.empty() && generations[0] == 1 && slots.restore(generations, free_list),
      "the list of bodies or solids");
}

Solid read_solid(Reader& reader) {
  SolidDef def;
  std::optional<Mask> mask;
  bool thick = false;
  Array<Segment> edges;
  reader(def, mask, thick, edges);
  if (!reader.require(!mask || (thick && edges.empty() && mask->measure()), "a mask")) return {};
  return mask ? Solid::of(std::move(*mask), def) : Solid::of(std::move(edges), thick, def);
}

}  // namespace

void transfer(Writer& writer, const Solids& solids) {
  writer(solids.carriers_.generations(), solids.carriers_.free_list());
  solids.carriers_.each([&](BodyId id, const Solids::Carrier& carrier) {
    if (id.index != 0) writer(solids.bodies[id.index], carrier.drive);
  });
  writer(solids.solids_.generations(), solids.solids_.free_list());
  solids.solids_.each([&](SolidId id, const Solid& solid) {
    if (id.index != Solids::kWall)
      writer(solid.def, solid.mask, solid.thick, solid.outline.edges());
  });
  writer(solids.discs_.centers());
}

void transfer(Reader& reader, Solids& solids) {
  Solids read;
  if (!read_ids(reader, read.carriers_)) return;
  read.bodies.resize(read.carriers_.places());
  read.carriers_.each([&](BodyId id, Solids::Carrier& carrier) {
    if (id.index == 0) return;
    Body& body = read.bodies[id.index];
    reader(body, carrier.drive);
    body.next = body.frame;
    body.mass = carrier.drive.mass;
    body.inertia = carrier.drive.inertia;
  });

  if (!read_ids(reader, read.solids_)) return;
  read.fixed_ = {};
  read.attach_wall();
  read.solids_.each([&](SolidId id, Solid& solid) {
    if (id.index == Solids::kWall) return;
    solid = read_solid(reader);
    const BodyId body = solid.def.body;
    if (reader.require(body == BodyId{} || read.holds(body), "a solid's body"))
      read.attach(id.index);
  });

  Array<Point> centers;
  reader(centers);
  const auto in_world = [](Point p) { return within(p, kEdgeReach); };
  if (!reader.require(std::ranges::all_of(centers, in_world), "a wall particle")) return;
  read.set_wall(centers);
  solids = std::move(read);
}

}  // namespace virga::liquid
