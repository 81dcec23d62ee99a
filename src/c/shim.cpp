// A world's life, and the host's callbacks as C++ takes them.
#include "c/shim.hpp"

namespace virga::c {
namespace {

class HostAllocator final : public Allocator {
 public:
  explicit HostAllocator(const virga_host& host) : host_(host) {}
  void* allocate(std::size_t bytes, std::size_t alignment) override {
    return host_.allocate(host_.user, bytes, alignment);
  }
  void release(void* block, std::size_t bytes, std::size_t alignment) override {
    if (host_.release != nullptr) host_.release(host_.user, block, bytes, alignment);
  }

 private:
  virga_host host_;
};

class HostTasks final : public Tasks {
 public:
  explicit HostTasks(const virga_world_def& def) : host_(def.host), threads_(def.threads) {}
  [[nodiscard]] int threads() const override { return threads_; }
  void run(int parts, Job job, void* context) override {
    host_.run_jobs(host_.user, parts, job, context);
  }

 private:
  virga_host host_;
  int threads_;
};

std::unique_ptr<Tasks> tasks_of(const virga_world_def& def) {
  if (def.threads < 2) return nullptr;
  if (def.host.run_jobs == nullptr) return make_thread_pool(def.threads);
  return std::make_unique<HostTasks>(def);
}

WorldDef world_def_of(const virga_world_def& given, Tasks* tasks, Allocator* allocator) {
  WorldDef def{.units = given.units,
               .y_down = given.y_down,
               .linear = given.linear,
               .tasks = tasks,
               .allocator = allocator};
  const virga_host host = given.host;
  if (host.read_file != nullptr) {
    def.reader = [host](const std::string& path) -> Result<std::string> {
      std::size_t size = 0;
      const void* bytes = host.read_file(host.user, path.c_str(), &size);
      if (bytes == nullptr) return Error{"the host has no such file", path};
      return std::string(static_cast<const char*>(bytes), size);
    };
  }
  if (host.lend_texture != nullptr) {
    def.textures = [host](const std::string& path) {
      virga_host_texture texture{};
      const bool lent = host.lend_texture(host.user, path.c_str(), &texture);
      return lent ? std::optional(twin(texture)) : std::nullopt;
    };
  }
  if (host.log != nullptr) {
    def.log = [host](const Error& warning) {
      Message message;
      message.set(warning, code_of(warning));
      host.log(host.user, message.get());
    };
  }
  return def;
}

}  // namespace

virga_status Message::set(Error error, virga_status code) {
  error_ = std::move(error);
  text_ = error_.text();
  seen_ = {code, error_.line, error_.message.c_str(), error_.file.c_str(), text_.c_str()};
  return code;
}

virga_status code_of(const Error& error) {
  if (error.stale) return VIRGA_STALE;
  return error.file.empty() && error.line == 0 ? VIRGA_INVALID : VIRGA_BAD_FILE;
}

}  // namespace virga::c

virga_world::virga_world(const virga_world_def& given)
    : allocator(given.host.allocate != nullptr
                    ? std::make_unique<virga::c::HostAllocator>(given.host)
                    : nullptr),
      tasks(virga::c::tasks_of(given)),
      def(virga::c::world_def_of(given, tasks.get(), allocator.get())),
      world(def) {}

const char* virga_version(void) { return VIRGA_VERSION; }

const virga_error* virga_last_error(const virga_world* world) {
  static constexpr virga_error kNoWorld{VIRGA_STALE, 0, "the world is null", "",
                                        "the world is null"};
  return world != nullptr ? world->message.get() : &kNoWorld;
}

virga_world_def virga_default_world_def(void) {
  const virga::WorldDef def;
  return {def.units, def.y_down, def.linear, 1, {}};
}

virga_world* virga_world_create(const virga_world_def* def) try {
  return new virga_world(def != nullptr ? *def : virga_default_world_def());
} catch (const std::exception&) {
  return nullptr;
}

virga_status virga_world_destroy(virga_world** world) {
  if (world == nullptr || *world == nullptr) return VIRGA_STALE;
  if ((*world)->calls > 0) {
    return (*world)->message.set({"a callback cannot destroy its world"}, VIRGA_INVALID);
  }
  delete std::exchange(*world, nullptr);
  return VIRGA_OK;
}
