// The outputs that tell the host what became of a particle. Each moment that is asked for gets the
// affectors applied anew, so that a child sees its parent as it was just then.
#include "particles/family.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

class Reporter {
 public:
  Reporter(Builder& b, const Values& at_birth, std::span<const effect::Section> affectors)
      : b_(b), at_birth_(at_birth), affectors_(affectors) {}

  void write() {
    put(offsetof(Report, life), b_.life);
    put(offsetof(Report, lateness), b_.lineage.lateness);
    put(offsetof(Report, id), b_.id);
    put(offsetof(Report, key), b_.key);
    if (b_.course) return write_step(*b_.course);

    // The host works out just when it died. This only has to let none of those slip.
    const Expr since = b_.present_age - b_.life;
    const Expr margin = b_.present_age * 1e-5 + 1e-4;
    const Expr lately = both(-margin <= since, since <= b_.real(b_.run, run_row::kWindow) + margin);
    put(offsetof(Report, wanted), both(lately, both(b_.took_place, Expr(0) < b_.life)));
    rewind(b_.life);
    recall_motion(b_, affectors_);
    write_snapshot(offsetof(Report, end), since);
  }

 private:
  void put(std::size_t offset, const Vec& value) {
    std::size_t output = out::kReport + in_words(offset);
    for (const Expr& x : value) b_.result.outputs[output++] = x.in(b_.result.graph);
  }

  void rewind(Expr age) {
    b_.look_back(age);
    b_.values = at_birth_;
  }

  void write_step(const Course& course) {
    const Triggers asked = b_.result.reports;
    const bool path = asked.has(Trigger::Path);
    const auto write_stop = [&](std::size_t offset, const Course::Stop& stop) {
      rewind(max(b_.present_age - stop.ago, 0));
      set_motion(b_, stop.motion);
      write_snapshot(offset, stop.ago);
    };
    Expr wanted = path ? 1 : 0;
    if (path || asked.has(Trigger::Birth)) {
      wanted = either(wanted, course.born);
      put(offsetof(Report, born), course.born);
      write_stop(offsetof(Report, start), course.start);
    }
    if ((path || asked.has(Trigger::Collision)) && course.hit.value() != 0.0) {
      wanted = either(wanted, course.hit);
      put(offsetof(Report, hit), course.hit);
      put(offsetof(Report, normal),
          b_.result.local ? course.normal : b_.frame.to_world(course.normal));
      write_stop(offsetof(Report, contact), course.contact);
    }
    if (path || asked.has(Trigger::Death)) {
      wanted = either(wanted, course.died);
      put(offsetof(Report, died), course.died);
      write_stop(offsetof(Report, end), course.end);
    }
    put(offsetof(Report, wanted), both(wanted, course.lived));
  }

  void write_snapshot(std::size_t offset, Expr ago) {
    for (const effect::Section& affector : affectors_) apply_affector(b_, affector);
    b_.bind_values();
    const Values& values = b_.values;
    const Frame frame = b_.result.local ? Frame{b_.lineage.origin} : b_.frame;
    put(offset + offsetof(Snapshot, ago), ago);
    put(offset + offsetof(Snapshot, age), b_.age);
    put(offset + offsetof(Snapshot, position), frame.place(values.position));
    put(offset + offsetof(Snapshot, velocity), frame.to_world(values.velocity) * frame.scale);
    put(offset + offsetof(Snapshot, size), {max(values.size[0], 0), max(values.size[1], 0)});
    put(offset + offsetof(Snapshot, rotation), values.rotation);
    put(offset + offsetof(Snapshot, intensity), b_.reader.number(b_.layer["intensity"]));
    put(offset + offsetof(Snapshot, color), each(expr::saturate, values.color));
  }

  Builder& b_;
  const Values& at_birth_;
  std::span<const effect::Section> affectors_;
};

}  // namespace

void write_report(Builder& b, const Values& at_birth, std::span<const effect::Section> affectors) {
  Reporter(b, at_birth, affectors).write();
}

}  // namespace virga::particles
