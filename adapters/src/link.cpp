#include "mirror.hpp"

namespace virga::physics {

KeyedLink::KeyedLink(liquid::Liquid& liquid, std::unique_ptr<Engine> engine, LinkDef<Key> def)
    : mirror_(std::make_unique<Mirror>(liquid, std::move(engine), std::move(def))) {
  // So that fills leave room for the bodies. Whatever fails here fails again in the next push.
  push();
}

KeyedLink::KeyedLink(KeyedLink&& other) noexcept = default;
KeyedLink& KeyedLink::operator=(KeyedLink&& other) noexcept = default;
KeyedLink::~KeyedLink() = default;

Status KeyedLink::step() {
  Status status = push();
  mirror_->liquid().step();
  pull();
  return status;
}

Status KeyedLink::push() { return mirror_->push(); }
void KeyedLink::pull() { mirror_->pull(); }
void KeyedLink::reconnect() { mirror_->reconnect(); }
void KeyedLink::clear() { mirror_->clear(); }

std::optional<Key> KeyedLink::shape_key(liquid::SolidId solid) const {
  return mirror_->shape_key(solid);
}

liquid::BodyId KeyedLink::body_id(Key body) const { return mirror_->body_id(body); }

}  // namespace virga::physics
