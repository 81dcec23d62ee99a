#include "bake/frame_pattern.hpp"
#include "bake/job.hpp"
#include "bake/sink.hpp"
#include "common/output.hpp"

namespace virga::bake {
namespace {

class PictureSink final : public Sink {
 public:
  explicit PictureSink(const Plan& plan) : plan_(plan) {}

  Turn encode(int frame, Image picture) override {
    return [status = write(path_of(plan_, frame), picture)] { return status; };
  }

  Result<std::vector<std::string>> finish() override {
    std::vector<std::string> files{path_of(plan_, plan_.first)};
    if (plan_.count > 1) files.push_back(path_of(plan_, plan_.first + plan_.count - 1));
    return files;
  }

 private:
  [[nodiscard]] Status write(const std::string& path, const Image& picture) const {
    if (extension_of(path) == ".png") return apps::write_png(path, picture);
    const Result<std::string> bytes = encode_webp(picture, plan_.job.quality);
    return bytes ? apps::write_file(path, *bytes) : bytes.error();
  }

  const Plan& plan_;
};

}  // namespace

std::string path_of(const Plan& plan, int frame) {
  const std::string& output = plan.job.output;
  return plan.form == Form::Frames ? FramePattern::parse(output)->path(frame) : output;
}

OpenSink open_pictures(const Plan& plan) { return {std::make_unique<PictureSink>(plan)}; }

}  // namespace virga::bake
