#include "editor/model/project.hpp"

#include <utility>

namespace virga::editor {

Project::Project(std::filesystem::path journals, OpenDef def, int threads)
    : journals_(std::move(journals)),
      def_(std::move(def)),
      threads_(threads),
      journal_(journals_) {}

void Project::replace(Document next) {
  journal_.discard();
  document = std::move(next);
  const bool playing = session.playing;
  session = Session(threads_);
  session.playing = playing;
  synced_.reset();
  journalled_.reset();
  load_error_.reset();
  ++documents_;
}

Result<bool> Project::open(const std::string& path) {
  Result<Document> opened = Document::open(path, def_);
  if (!opened) return opened.error();
  for (const Unsaved& work : recoverable()) {
    if (!same_place(work.source, opened->source()) || work.has_file != opened->has_file() ||
        work.system != opened->unsaved().system) {
      continue;
    }
    recover(work, opened->source());
    return document.modified();
  }
  replace(*std::move(opened));
  return false;
}

std::vector<Unsaved> Project::recoverable() const {
  std::vector<Unsaved> all;
  for (const Journal& journal : Journal::abandoned(journals_)) {
    if (std::optional<Unsaved> work = journal.read()) all.push_back(*std::move(work));
  }
  return all;
}

void Project::recover(const Unsaved& work, const std::string& source) {
  Unsaved here = work;
  if (!source.empty()) here.source = source;
  replace(Document::recover(here, def_));
  for (Journal& journal : Journal::abandoned(journals_)) {
    if (journal.read() != work) continue;
    journal_ = std::move(journal);
    return;
  }
}

void Project::forget(const Unsaved& work) {
  for (Journal& journal : Journal::abandoned(journals_)) {
    if (journal.read() == work) journal.discard();
  }
}

void Project::load() {
  tried_ = document.effect();
  const Status status = tried_ ? session.show(tried_) : Status();
  load_error_ = status ? std::nullopt : std::optional(status.error());
  if (status) ++loads_;
}

Status Project::sync(bool dragging) {
  // The journal comes first, in case it is this edit that brings the editor down.
  Status journalled;
  if (!dragging && std::exchange(journalled_, document.revision()) != document.revision()) {
    if (document.modified()) journalled = journal_.write(document.unsaved());
    if (!document.modified()) journal_.discard();
  }
  if (std::exchange(synced_, document.revision()) == document.revision()) return journalled;
  if (tried_ != document.effect()) load();
  error_ = document.broken() ? document.broken() : load_error_;
  blamed_ = error_ && !document.broken() ? blame(*tried_, *error_) : std::nullopt;
  return journalled;
}

bool Project::poll() {
  if (session.files_changed()) {
    ++file_changes_;
    tried_.reset();
    synced_.reset();
  }
  return document.poll();
}

}  // namespace virga::editor
