// A context's programs, by their text.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "gl/shader.hpp"

namespace virga::gl {

class Programs {
 public:
  /// So many are kept that no layer uses, for an effect that is reloaded or loaded again.
  static constexpr std::size_t kSpare = 64;

  Programs(const Api& gl, ProgramCache cache) : gl_(gl), binaries_(gl, std::move(cache)) {}

  /// It may not be finished yet.
  std::shared_ptr<Shader> get(Shader::Source source) {
    Entry& entry = entries_[source.vertex + source.fragment];
    if (!entry.shader) {
      entry.shader = std::make_shared<Shader>(gl_, binaries_, std::move(source));
      ++made_;
    }
    entry.used = ++clock_;
    return entry.shader;
  }

  /// Deletes the spare ones that have gone unused for longest.
  void trim() {
    for (;;) {
      std::size_t spare = 0;
      auto oldest = entries_.end();
      for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (entry->second.shader.use_count() > 1) {
          entry->second.used = clock_;
        } else if (spare++ == 0 || entry->second.used < oldest->second.used) {
          oldest = entry;
        }
      }
      if (spare <= kSpare) return;
      entries_.erase(oldest);
    }
  }

  [[nodiscard]] std::size_t made() const { return made_; }

 private:
  struct Entry {
    std::shared_ptr<Shader> shader;
    std::uint64_t used = 0;
  };

  const Api& gl_;
  Binaries binaries_;
  std::map<std::string, Entry> entries_;
  std::uint64_t clock_ = 0;
  std::size_t made_ = 0;
};

}  // namespace virga::gl
