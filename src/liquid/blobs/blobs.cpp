#include "liquid/blobs.hpp"

#include "liquid/archive.hpp"
#include "liquid/blobs/stepper.hpp"

namespace virga::liquid {

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Member>& member) {
  archive(member.index, member.rest, member.stress);
  archive.require(within(member.rest, 4 * kWorldReach) && within(wide(member.stress), kMaxSpeed),
                  "a blob's shape");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Grip>& grip) {
  archive(grip.rank, grip.other, grip.push, grip.rub);
  archive.require(grip.push >= 0 && within({grip.push, grip.rub}, 1e12), "a blob's contact");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Blob>& blob) {
  const auto sound = [](Point place, Point velocity) {
    return within(place, 4 * kWorldReach) && within(velocity, 1e6);
  };
  auto& [position, turn] = blob.frame;
  auto& [vx, vy, spin] = blob.velocity;
  archive(blob.substance, blob.group, blob.elastic, blob.members, position, turn, vx, vy, spin,
          blob.wet, blob.grips);
  if (!archive.require(!blob.members.empty() && sound(position, {vx, vy}) &&
                           std::abs(dot(turn, turn) - 1) < 1e-6 &&
                           std::abs(spin) <= Blob::kMaxSpin && blob.wet >= 0 && blob.wet <= 1,
                       "a blob")) {
    return;
  }
  if constexpr (Archive::kReads) blob.derive(bonds_of(blob.members));
  archive(blob.lattice.tangled);
  for (auto& knot : blob.lattice.knots) {
    archive(knot.place, knot.velocity);
    archive.require(sound(knot.place, knot.velocity), "a blob's lattice");
  }
}

namespace {

/// Whether each member is a particle of its own and, unless a census is due, of the blob's kind.
bool valid_members(const State& state, std::span<const Blob> blobs, bool stale) {
  Array<const Blob*> owners(blobs.empty() ? 0 : state.roster.size());
  for (const Blob& blob : blobs) {
    if (static_cast<std::size_t>(blob.substance) >= state.substances.size()) return false;
    for (const Member& member : blob.members) {
      if (member.index == kNobody && stale) continue;
      if (member.index >= owners.size() || std::exchange(owners[member.index], &blob) != nullptr) {
        return false;
      }
    }
  }
  if (stale) return true;
  return std::ranges::all_of(std::span(state.swarm.tags.data(), owners.size()), [&](Tag tag) {
    const Blob* blob = owners[tag.index()];
    return blob == nullptr ||
           (blob->substance == tag.substance() &&
            substance_of(state, tag).form == (blob->elastic ? Form::Elastic : Form::Rigid));
  });
}

/// The places of the fixed particles.
Array<Point> wall_centers(State& state) {
  const Substances fixed =
      substances_where(state, [](const Substance& it) { return it.form == Form::Fixed; });
  Array<Point> centers;
  for (Tile& tile : state.swarm.tiles) {
    if (!overlap(tile.substances, fixed)) continue;
    each_in_tile(state.swarm, tile, tile.key.bounds(), [&](const Ref& ref) {
      if (fixed.has(ref.tag->substance())) centers.push_back(ref.position());
    });
  }
  return centers;
}

}  // namespace

struct Blobs::Work {
  Herd herd;
  Stepper stepper;
  Array<Point> wall;  ///< As it was last set, which saves setting the same again.
  bool wall_known = false;
};

Blobs::Blobs() : work_(make_owned<Work>()) {}
Blobs::~Blobs() = default;

Blobs& Blobs::operator=(Blobs&& other) noexcept {
  stale = other.stale;
  work_.swap(other.work_);
  return *this;
}

void Blobs::prepare(State& state) {
  stale = false;
  take_census(state, work_->herd);
  Array<Point> centers = wall_centers(state);
  if (std::exchange(work_->wall_known, true) && centers == work_->wall) return;
  work_->wall = std::move(centers);
  set_wall_discs(state, work_->wall);
}

bool Blobs::any() const { return count() > 0; }

void Blobs::brace(State& state) {
  if (any()) work_->stepper.brace(state.swarm, work_->herd);
}

void Blobs::constrain(State& state, std::span<Mote> moved) {
  work_->stepper.run(state, work_->herd, moved);
}

void Blobs::renumber(std::span<const std::uint32_t> to) {
  for (Blob& blob : work_->herd.blobs) {
    for (Member& member : blob.members) {
      if (member.index != kNobody) member.index = to[member.index];
    }
  }
  work_->herd.list_seats();
}

std::size_t Blobs::count() const { return work_->herd.blobs.size(); }

std::size_t Blobs::bytes() const {
  return sizeof(Work) + work_->herd.bytes() + work_->stepper.bytes() + bytes_of(work_->wall);
}

void Blobs::transfer(Writer& writer, const State& /*state*/) const {
  writer(stale, work_->herd.blobs);
}

void Blobs::transfer(Reader& reader, const State& state) {
  Herd& herd = work_->herd;
  reader(stale, herd.blobs);
  if (reader.require(reader.ok() && valid_members(state, herd.blobs, stale), "a blob's particle")) {
    herd.seat();
  }
}

}  // namespace virga::liquid
