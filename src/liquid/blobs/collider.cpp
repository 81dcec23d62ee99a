#include "liquid/blobs/collider.hpp"

namespace virga::liquid {
namespace {

/// An edge this much farther off than a bead can go still makes a contact, in cells.
constexpr double kMargin = 0.1;
/// Surfaces this close are taken to touch.
constexpr double kSnug = 0.002;
/// With more edges near than this, a blob looks for them by runs of its skin.
constexpr std::size_t kFewEdges = 6, kRun = 24;

/// Marks a grip on a solid.
constexpr std::uint32_t kOnSolid = 1u << 31;

/// How a body's centre moves in this step.
Twist planned(const Body& body) {
  const Point shift = body.next.to_world(body.center) - body.world_center();
  const Point turn = unrotate(body.frame.turn, body.next.turn);
  return {shift.x, shift.y, 2 * turn.y / std::max(1 + turn.x, 1.0)};
}

/// A line that parts a bead from an edge, in the edge's frame.
struct Parting {
  Point normal{}, point{};
  bool corner = false;  ///< Whether it only grazes an end.
};

/// The edge runs from the origin along x, with its solid above it if it is thick. The bead goes
/// from `from` to `to`, or may end up `reach` from `from`, which is no farther from the line.
std::optional<Parting> part(double length, bool thick, Point from, Point to, double reach) {
  if (from.x < -reach || from.x > length + reach) return {};
  if (thick && from.y > 0.002) return {};
  const double side = thick || from.y < 0 ? -1 : 1;
  const auto over = [length](double x) { return x >= 0 && x <= length; };
  if (over(from.x)) return Parting{{0, side}, {}};
  const double height = from.y * side, fall = height - to.y * side;
  if (height > kClearance && fall > 0) {
    const double time = std::clamp((height - kBeadRadius) / fall, 0.0, 1.0);
    if (over(from.x + (to.x - from.x) * time)) return Parting{{0, side}, {}};
  }
  // An end that the path only passes must not stop it.
  const Point end{from.x < 0 ? 0 : length, 0}, path = to - from;
  const double time = std::clamp(dot(end - from, path) / (dot(path, path) + 1e-20), 0.0, 1.0);
  const Point miss = from + path * time - end;
  if (dot(miss, miss) > (kBeadRadius + kMargin) * (kBeadRadius + kMargin)) return {};
  return Parting{direction_of(dot(miss, miss) > kClearance * kClearance ? miss : from - end), end,
                 true};
}

}  // namespace

void Collider::find(const Scene& scene, bool company) {
  notes_.clear();
  pieces_.resize(scene.state.solids.bodies.size());
  for (const std::uint32_t blob : scene.awake) collide(scene, blob, company);
}

void Collider::collide(const Scene& scene, std::uint32_t number, bool company) {
  Blob& blob = scene.herd.blobs[number];
  const std::span<const std::uint32_t> skin = blob.skin.members;

  grips_ = blob.grips;
  double travel = find_rails(scene, number, skin);
  const bool by_runs = rails_.size() > kFewEdges && skin.size() > kRun;
  for (std::uint32_t rank = 0; rank < skin.size(); ++rank) {
    if (by_runs && rank % kRun == 0) {
      travel = find_rails(scene, number, skin.subspan(rank, std::min(kRun, skin.size() - rank)));
    }
    const Note note{.bead = scene.herd.firsts[number] + skin[rank], .rank = rank};
    if (scene.herd.beads[note.bead].mote == kNobody) continue;
    if (!rails_.empty()) meet_rails(scene, note, travel);
    if (company ? !meet_core(scene, note) : blob.elastic) meet_beads(scene, note);
  }
  blob.grips.clear();
}

double Collider::find_rails(const Scene& scene, std::uint32_t blob,
                            std::span<const std::uint32_t> members) {
  Bounds bounds;
  float fastest = 0;
  for (const std::uint32_t member : members) {
    const Bead& bead = scene.herd.beads[scene.herd.firsts[blob] + member];
    bounds.include(bead.place);
    if (bead.mote != kNobody) fastest = std::max(fastest, dot(bead.path, bead.path));
  }
  const double travel = std::sqrt(fastest);
  edges_.clear();
  rails_.clear();
  scene.state.solids.gather(bounds.grown(kBeadRadius + kMargin + travel), bounds.min, Moment::End,
                            edges_);
  for (const Edge& edge : edges_) {
    const Point way = wide(edge.b) - wide(edge.a);
    if (edge.passes.has(scene.herd.blobs[blob].substance)) continue;
    const Body& body = scene.state.solids.bodies[edge.body];
    rails_.push_back(
        {bounds.min + wide(edge.a), direction_of(way), length(way), edge, body.next != body.frame});
  }
  return travel;
}

void Collider::find_limits(const Scene& scene, Point start, Point path, double travel) {
  limits_.clear();
  for (const Rail& rail : rails_) {
    Point from = start;
    double reach = kBeadRadius + kMargin + travel;
    if (rail.moves) {
      const Body& body = scene.state.solids.bodies[rail.edge.body];
      from = body.next.to_world(body.frame.to_local(start));
      reach += length(from - start);
    }
    if (std::abs(cross(rail.along, from - rail.a)) > reach) continue;
    const Frame frame{rail.a, rail.along};
    const auto parting = part(rail.length, rail.edge.thick, frame.to_local(from),
                              frame.to_local(start + path), reach);
    if (!parting) continue;
    limits_.push_back({&rail.edge, rotate(rail.along, parting->normal),
                       frame.to_world(parting->point), from, parting->corner});
  }
}

bool Collider::shielded(const Limit& limit) const {
  return limit.corner && std::ranges::any_of(limits_, [&](const Limit& other) {
           return (!other.corner || &other < &limit) && other.edge->body == limit.edge->body &&
                  dot(limit.point - other.point, other.normal) < kSnug;
         });
}

void Collider::meet_rails(const Scene& scene, Note note, double travel) {
  const State& state = scene.state;
  const Bead& bead = scene.herd.beads[note.bead];
  // The particle, unlike its bead, is sure to be on the right side of every edge.
  const Point start =
      state.swarm.tiles[bead.tile].key.origin() + place_of(state.swarm.motes[bead.mote]);
  find_limits(scene, start, wide(bead.path), travel);
  for (const Limit& limit : limits_) {
    if (shielded(limit) || state.swarm.tags[bead.mote].buried()) continue;
    const Edge& edge = *limit.edge;
    const Point normal = limit.normal, height = limit.from + (bead.place - start) - limit.point;
    const Contact contact{
        .a = scene.anchor(note.bead),
        .b = {.piece = piece_for(scene, edge.body),
              .arm = start - state.solids.bodies[edge.body].world_center()},
        .normal = normal,
        .gap = dot(height, normal) - kBeadRadius - kSnug,
        .friction = scene.substance(scene.herd.blobs[bead.blob].substance).friction};
    const auto eighth = [](double x) { return static_cast<std::uint32_t>(4 * x + 4.5); };
    note.other = kOnSolid | edge.body << 8 | eighth(normal.x) << 4 | eighth(normal.y);
    note.body = edge.body;
    note.solid = edge.solid;
    note.speed =
        edge.report ? dot(scene.contacts.velocity(contact.b) - wide(bead.velocity), normal) : 0;
    add(scene, contact, note);
  }
}

std::uint32_t Collider::piece_for(const Scene& scene, std::uint32_t index) {
  if (index == 0 || pieces_[index] != 0) return pieces_[index];
  const Body& body = scene.state.solids.bodies[index];
  met_.push_back(index);
  const auto inverse = [](double x) { return x > 0 ? 1 / x : 0; };
  return pieces_[index] = scene.contacts.add(
             Piece{planned(body), {}, inverse(body.mass), inverse(body.inertia)});
}

bool Collider::meet_core(const Scene& scene, const Note& note) {
  const Array<Bead>& beads = scene.herd.beads;
  const std::uint32_t core = scene.core_at(scene.expected(note.bead), beads[note.bead].blob);
  if (core == kNobody) return false;
  const std::uint32_t exit = scene.exit_of(core);
  touch(scene, note, exit, direction_of(beads[exit].place - beads[core].place));
  return true;
}

void Collider::meet_beads(const Scene& scene, Note note) {
  const Bead* const beads = scene.herd.beads.data();
  const Bead& bead = beads[note.bead];
  const Point end = scene.expected(note.bead);
  std::array<std::uint32_t, 16> near;
  std::size_t count = 0;
  scene.skins.each_near(end, bead.family, [&](std::uint32_t other) {
    near[count] = other;
    const bool close = squared_distance(scene.expected(other), end) < kBeadReach * kBeadReach;
    count += std::size_t{close} & std::size_t{beads[other].family != bead.family} &
             std::size_t{count + 1 < near.size()};
  });
  scene.skins.add(note.bead, end, bead.family);
  for (const std::uint32_t other : std::span(near).first(count)) {
    const Point way = bead.place - beads[other].place;
    // Parts of one blob that are already tangled must be free to pull through.
    if (beads[other].blob == bead.blob &&
        (!scene.far_at_rest(note.bead, other) || dot(way, way) < kBeadRadius * kBeadRadius ||
         scene.herd.blobs[bead.blob].lattice.untwisting())) {
      continue;
    }
    touch(scene, note, other, direction_of(way));
  }
}

void Collider::touch(const Scene& scene, Note note, std::uint32_t other, Point normal) {
  const Bead &a = scene.herd.beads[note.bead], &b = scene.herd.beads[other];
  const auto friction = [&](const Bead& bead) {
    return scene.substance(scene.herd.blobs[bead.blob].substance).friction;
  };
  note.other = scene.member_of(other);
  // Friction acts at one point on both, or it would turn them.
  const Point middle = (a.place + b.place) * 0.5;
  const auto anchor = [&](std::uint32_t bead) {
    Anchor it = scene.anchor(bead);
    it.arm = it.arm + (middle - scene.herd.beads[bead].place);
    return it;
  };
  add(scene,
      {.a = anchor(note.bead),
       .b = anchor(other),
       .normal = normal,
       .gap = dot(a.place - b.place, normal) - 2 * kBeadRadius - kSnug,
       .friction = std::min(friction(a), friction(b))},
      note);
}

void Collider::add(const Scene& scene, Contact contact, const Note& note) {
  while (!grips_.empty() && grips_[0].rank < note.rank) grips_ = grips_.subspan(1);
  for (Grip& grip : grips_) {
    if (grip.rank != note.rank) break;
    if (grip.other != note.other || grip.push == 0) continue;
    contact.push = std::exchange(grip.push, 0);
    contact.rub = grip.rub;
    break;
  }
  scene.contacts.add(contact);
  notes_.push_back(note);
}

void Collider::report(const Scene& scene, const Contact& contact, const Note& note) {
  State& state = scene.state;
  const Scale& scale = state.scale;
  const Bead& bead = scene.herd.beads[note.bead];
  const Tag tag = state.swarm.tags[bead.mote];
  const Point point =
      scene.herd.blobs[bead.blob].place(scene.member_of(note.bead)) - contact.normal * kBeadRadius;
  state.contacts.push_back({state.roster.ids[tag.index()], tag.substance(),
                            state.solids.solid_id(note.solid), scale.host_place(point),
                            narrow(contact.normal),
                            scale.host_velocity(narrow({note.speed, 0})).x});
}

void Collider::finish(const Scene& scene) {
  State& state = scene.state;
  const double resting = 4 * length(state.scale.acceleration(state.def.gravity)) + 0.01;
  for (std::size_t i = 0; i < notes_.size(); ++i) {
    const Contact& contact = scene.contacts.list[i];
    const Note& note = notes_[i];
    const std::uint32_t blob = scene.herd.beads[note.bead].blob;
    if (contact.push > 0) {
      scene.herd.blobs[blob].grips.push_back({note.rank, note.other, contact.push, contact.rub});
    }
    if (note.speed > resting && contact.touched) report(scene, contact, note);
    // The grid has pushed the body, so the blob must feel the grid.
    if (state.solids.bodies[note.body].dynamic()) scene.actors[blob].wetness = 1;
  }
  pushed_.clear();
  for (const std::uint32_t index : met_) {
    Body& body = state.solids.bodies[index];
    const Twist change =
        scene.contacts.pieces[std::exchange(pieces_[index], 0)].velocity - planned(body);
    if (change == Twist{}) continue;
    body.take({change.x * body.mass, change.y * body.mass, change.turn * body.inertia});
    body.wetted = true;
    pushed_.push_back(index);
  }
  met_.clear();
  if (!pushed_.empty()) state.solids.plan_step(pushed_);
}

}  // namespace virga::liquid
