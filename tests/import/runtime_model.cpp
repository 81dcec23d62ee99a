#include "import/runtime_model.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <utility>

namespace virga::import_test {
namespace {

constexpr double kDt = 1.0 / 60;
constexpr double kDegree = std::numbers::pi / 180;
// Decides ties as exact arithmetic would.
constexpr double kTie = 1e-7;

}  // namespace

Keys scan_keys(std::string_view xml) {
  Keys keys;
  for (std::size_t at = xml.find("<key>"); at != xml.npos; at = xml.find("<key>", at)) {
    const std::size_t key_end = xml.find("</key>", at);
    const std::string key(xml.substr(at + 5, key_end - at - 5));
    const std::size_t tag = xml.find('<', key_end + 1);
    at = xml.find('>', tag) + 1;
    keys[key] = xml.substr(tag).starts_with("<true") ? "1" : xml.substr(at, xml.find('<', at) - at);
  }
  return keys;
}

Keys scan_pex(std::string_view xml, double aspect) {
  Keys keys{{"pex", std::to_string(aspect)}};
  for (std::size_t at = xml.find("=\""); at != xml.npos; at = xml.find("=\"", at + 2)) {
    const std::size_t tag = xml.rfind('<', at) + 1, word = xml.rfind(' ', at) + 1;
    std::string key(xml.substr(tag, xml.find(' ', tag) - tag)), part(xml.substr(word, at - word));
    key[0] = static_cast<char>(std::tolower(key[0]));
    if (key == "particleLifeSpan") key = "particleLifespan";
    if (part.size() > 1) part[0] = static_cast<char>(std::toupper(part[0]));
    const std::size_t end = xml.find('"', at + 2);
    keys[part == "Value" ? key : key + part] = xml.substr(at + 2, end - at - 2);
    at = end;
  }
  return keys;
}

RuntimeModel::RuntimeModel(Keys keys, std::uint32_t seed)
    : keys_(std::move(keys)),
      random_(seed),
      capacity_(static_cast<int>(number("maxParticles"))),
      pex_(number("pex")),
      duration_(number("duration")),
      flip_(pex_ == 0 && keys_.contains("yCoordFlipped") ? number("yCoordFlipped") : 1),
      gravity_x_(number("gravityx")),
      gravity_y_(number("gravityy")),
      radius_mode_(number("emitterType") == 1),
      rotation_is_dir_(number("rotationIsDir") != 0),
      life_(pair("particleLifespan")),
      x_{0, number("sourcePositionVariancex")},
      y_{0, number("sourcePositionVariancey")},
      angle_(pair("angle")),
      speed_(pair("speed")),
      radial_(pair("radialAcceleration", "radialAccelVariance")),
      tangential_(pair("tangentialAcceleration", "tangentialAccelVariance")),
      start_radius_(pair("maxRadius")),
      end_radius_(pair("minRadius")),
      orbit_(pair("rotatePerSecond")),
      start_size_(pair("startParticleSize")),
      end_size_(pair("finishParticleSize")),
      start_rotation_(pair("rotationStart")),
      end_rotation_(pair("rotationEnd")) {
  const std::array<std::string, 4> channels{"Red", "Green", "Blue", "Alpha"};
  for (std::size_t i = 0; i < 4; ++i) {
    start_color_[i] = pair("startColor" + channels[i], "startColorVariance" + channels[i]);
    end_color_[i] = pair("finishColor" + channels[i], "finishColorVariance" + channels[i]);
  }
  if (keys_["configName"].find_first_not_of(" \t\r\n") != std::string::npos) {
    for (Draw* value : {&start_radius_, &end_radius_, &orbit_})
      value->mean = std::trunc(value->mean);
  }
}

double RuntimeModel::number(const std::string& key) const {
  const auto found = keys_.find(key);
  return found == keys_.end() ? 0 : std::atof(found->second.c_str());
}

RuntimeModel::Draw RuntimeModel::pair(const std::string& key, std::string variance_key) const {
  if (variance_key.empty()) variance_key = key + "Variance";
  return {number(key), number(variance_key)};
}

double RuntimeModel::draw(Draw from) {
  if (from.variance == 0) return from.mean;
  return from.mean + from.variance * (static_cast<double>(random_()) / 0x1p31 - 1);
}

RuntimeModel::Slot RuntimeModel::spawn() {
  Slot slot{};
  slot.life = std::max(0.0, draw(life_));
  slot.x = draw(x_);
  slot.y = draw(y_);
  slot.angle = draw(angle_) * kDegree;
  const double speed = draw(speed_);
  slot.vx = speed * std::cos(slot.angle);
  slot.vy = speed * std::sin(slot.angle);
  slot.radial = draw(radial_);
  slot.tangential = draw(tangential_);
  slot.orbit = draw(orbit_) * kDegree;
  slot.radius.start = draw(start_radius_);
  slot.radius.end = end_radius_.mean == -1 ? slot.radius.start : draw(end_radius_);
  slot.size.start = std::max(0.0, draw(start_size_));
  slot.size.end = end_size_.mean == -1 ? slot.size.start : std::max(0.0, draw(end_size_));
  slot.clockwise = {draw(start_rotation_), draw(end_rotation_)};
  if (rotation_is_dir_ && !radius_mode_) {
    const double start = -std::atan2(slot.vy, slot.vx) / kDegree;
    slot.clockwise = {start, start + slot.clockwise.end - slot.clockwise.start};
  }
  for (std::size_t i = 0; i < 4; ++i) {
    const double margin = pex_ != 0 ? 1e9 : 0;
    slot.color[i] = {std::clamp(draw(start_color_[i]), -margin, 1 + margin),
                     std::clamp(draw(end_color_[i]), -margin, 1 + margin)};
  }
  return slot;
}

void RuntimeModel::move(Slot& slot, double dt) const {
  if (radius_mode_) {
    const double age = slot.frames * kDt;
    const double radius = slot.radius.at(age / slot.life), angle = slot.angle + slot.orbit * age;
    slot.x = -radius * std::cos(angle);
    slot.y = -flip_ * radius * std::sin(angle);
    return;
  }
  const double distance = std::sqrt(slot.x * slot.x + slot.y * slot.y);
  const double ux = distance > 0 ? slot.x / distance : 0, uy = distance > 0 ? slot.y / distance : 0;
  slot.vx += (gravity_x_ + slot.radial * ux - slot.tangential * uy) * dt;
  slot.vy += (gravity_y_ + slot.radial * uy + slot.tangential * ux) * dt;
  slot.x += flip_ * slot.vx * dt;
  slot.y += flip_ * slot.vy * dt;
}

void RuntimeModel::step_as_sparrow() {
  ++frame_;
  std::erase_if(slots_, [](const Slot& slot) { return (slot.frames + 1) * kDt >= slot.life; });
  for (Slot& slot : slots_) {
    ++slot.frames;
    move(slot, kDt);
  }
  const double cost = life_.mean / capacity_;
  for (credit_ += kDt; credit_ > 0; credit_ -= cost) {
    if (duration_ >= 0 && frame_ * kDt - credit_ >= duration_) continue;
    Slot slot = spawn();
    if (std::ssize(slots_) == capacity_ || slot.life <= credit_) continue;
    slot.frames = credit_ / kDt;
    move(slot, credit_);
    slots_.push_back(slot);
  }
}

void RuntimeModel::step() {
  ++frame_;
  if (emitting_) {
    const auto has_room = [&] { return std::ssize(slots_) < capacity_; };
    const double cost = life_.mean / capacity_;
    if (has_room()) credit_ += kDt;
    for (; has_room() && credit_ + kTie >= cost; credit_ -= cost) slots_.push_back(spawn());
    emitting_ = duration_ == -1 || frame_ * kDt <= duration_ + kTie;
  }
  Slot* const slots = slots_.data();
  std::size_t count = slots_.size();
  for (std::size_t i = 0; i < count;) {
    if (++slots[i].frames * kDt + kTie >= slots[i].life) {
      slots[i] = slots[--count];
    } else {
      move(slots[i++], kDt);
    }
  }
  slots_.resize(count);
}

std::vector<Particle> RuntimeModel::play_to(int frame) {
  while (frame_ < frame) pex_ != 0 ? step_as_sparrow() : step();
  const double up = pex_ == 0 || number("yCoordFlipped") == 1 ? 1 : -1;
  const auto aspect = static_cast<float>(pex_ != 0 ? pex_ : 1);
  std::vector<Particle> particles;
  particles.reserve(slots_.size());
  for (const Slot& slot : slots_) {
    const double age = slot.frames * kDt;
    const auto now = [&](Line line) { return static_cast<float>(line.at(age / slot.life)); };
    const auto channel = [&](Line line) { return std::clamp(now(line), 0.0f, 1.0f); };
    particles.push_back({.position = {static_cast<float>(slot.x), static_cast<float>(up * slot.y)},
                         .age = static_cast<float>(age),
                         .size = {now(slot.size), aspect * now(slot.size)},
                         .rotation = -now(slot.clockwise),
                         .color = {channel(slot.color[0]), channel(slot.color[1]),
                                   channel(slot.color[2]), channel(slot.color[3])}});
  }
  return particles;
}

}  // namespace virga::import_test
