// Keeps a texture equal to a table, by uploading only what the table has not kept from earlier
// frames.
#pragma once

#include "gl/context.hpp"
#include "particles/table.hpp"

namespace virga::gl {

class ShelfCopy {
 public:
  explicit ShelfCopy(Context& context);

  /// Always for the same texture, to which nothing else writes.
  void upload(const particles::Table& table, TableTexture& texture);

 private:
  /// False if the driver cannot.
  bool restock(std::span<const particles::Shelf::Change> changes, const TableTexture& texture);

  Context& context_;
  std::shared_ptr<Shader> shader_;
  Object framebuffer_, arrays_, buffer_;
  /// What the texture holds.
  std::uint64_t shelf_ = 0, frame_ = 0, convoy_ = 0, convoy_end_ = 0;
};

}  // namespace virga::gl
