#include "base/memory.hpp"

namespace virga {

void* MemoryScope::allocate(std::size_t bytes, std::size_t alignment) {
  Allocator* from = current();
  void* start = nullptr;
  if (from != nullptr) {
    start = from->allocate(alignment + bytes, alignment);
  } else if (alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
    start = ::operator new (alignment + bytes, std::align_val_t{alignment});
  } else {
    start = ::operator new(alignment + bytes);
  }
  *static_cast<Allocator**>(start) = from;
  return static_cast<std::byte*>(start) + alignment;
}

void MemoryScope::release(void* block, std::size_t bytes, std::size_t alignment) {
  void* start = static_cast<std::byte*>(block) - alignment;
  if (Allocator* from = *static_cast<Allocator**>(start)) {
    from->release(start, alignment + bytes, alignment);
  } else if (alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
    ::operator delete (start, std::align_val_t{alignment});
  } else {
    ::operator delete(start);
  }
}

}  // namespace virga
