// A document's dealings with the disk.
#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "common/belongings.hpp"
#include "common/export.hpp"
#include "common/output.hpp"
#include "common/stage.hpp"
#include "editor/model/document.hpp"
#include "editor/model/move.hpp"
#include "editor/model/patch.hpp"
#include "editor/model/starters.hpp"

namespace virga::editor {
namespace {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

bool is_foreign(const fs::path& path) {
  const std::string extension = path.extension().string();
  return same_letters(extension, ".plist") || same_letters(extension, ".pex") ||
         same_letters(extension, ".particle");
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type() != fs::file_type::not_found;
}

}  // namespace

Stamp Stamp::of(const std::string& path) {
  std::error_code error;
  const Stamp stamp{fs::file_size(path, error), fs::last_write_time(path, error)};
  return error ? Stamp{} : stamp;
}

std::string relative_name(const fs::path& file, const fs::path& effect) {
  std::error_code error;
  const fs::path from = effect.empty() ? fs::path(".") : effect.parent_path();
  const fs::path folder = fs::proximate(file.parent_path(), from, error);
  return (error ? file : folder / file.filename()).lexically_normal().generic_string();
}

bool same_place(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  const fs::path real = fs::weakly_canonical(a, ignored);
  return a == b || (!real.empty() && real == fs::weakly_canonical(b, ignored));
}

Result<Document> Document::open(const std::string& path, const OpenDef& def) {
  Document document;
  document.source_ = absolute_path(path).string();
  document.folders_ = def.resources;
  if (is_foreign(path)) {
    OpenDef noting = def;
    noting.reader = apps::noting_reader(document.imported_);
    Result<Effect> imported = open_effect(path, noting);
    if (!imported) return imported.error();
    document.base_ = apps::text_with_warnings(*imported);
    document.images_ = std::move(imported->images);
    document.system_ = def.system;
    document.warnings_ = std::move(imported->warnings);
  } else if (!is_there(path) && same_letters(fs::path(path).extension().string(), ".toml") &&
             is_there(absolute_path(path).parent_path())) {
    document.base_ = starter_text();
    document.has_file_ = true;
    document.stamp_ = Stamp{};
  } else {
    document.stamp_ = Stamp::of(path);
    Result<std::string> text = read_file(path);
    if (!text) return Error{text.error().message, path};
    document.base_ = *std::move(text);
    document.has_file_ = true;
  }
  document.history_ = History(document.base_);
  document.parse();
  return document;
}

Result<Document> Document::start_from(const std::string& path) {
  if (!path.empty()) {
    Result<Document> copy = open(path);
    if (copy) copy->has_file_ = false;
    return copy;
  }
  Document document;
  document.base_ = starter_text();
  document.history_ = History(document.base_);
  document.parse();
  return document;
}

Document Document::recover(const Unsaved& work, const OpenDef& def) {
  Document document;
  document.source_ = work.source;
  document.folders_ = def.resources;
  document.system_ = work.system;
  document.has_file_ = work.has_file;
  document.base_ = work.base;
  if (is_foreign(work.source)) {
    OpenDef again = def;
    again.system = work.system;
    again.reader = apps::noting_reader(document.imported_);
    if (Result<Effect> imported = open_effect(work.source, again)) {
      document.images_ = std::move(imported->images);
    }
  }
  document.history_ = History(work.base);
  document.parse();
  document.change(work.text, "recovery");
  document.seal();
  document.poll();
  return document;
}

std::string Document::name() const {
  fs::path name = source_.empty() ? "untitled" : fs::path(source_).filename();
  return (has_file_ ? name : name.replace_extension(".toml")).string();
}

bool Document::poll() {
  if (!has_file_) return false;
  const Stamp stamp = Stamp::of(source_);
  if (std::exchange(stamp_, stamp) == stamp) return false;
  Result<std::string> disk = read_file(source_);
  if (!disk) {
    vanished_ = true;
    theirs_.reset();
    ++revision_;
    return false;
  }
  const bool was_clean = text() == base_;
  const bool is_news = *disk != base_ && *disk != text() && theirs_ != *disk;
  vanished_ = false;
  theirs_.reset();
  ++revision_;
  if (was_clean || *disk == text()) {
    base_ = *disk;
    seal();
    change(*std::move(disk), "outside");
    seal();
  } else if (*disk != base_) {
    theirs_ = *std::move(disk);
  }
  return is_news;
}

Status Document::save() {
  if (!has_file_) return Error{"it has no file yet"};
  // A quick change may have left the stamp as it was.
  stamp_.reset();
  poll();
  if (conflicted()) return Error{"another program has changed it; choose a side first", source_};
  if (Status status = apps::write_file(source_, text()); !status) return status;
  base_ = text();
  vanished_ = false;
  ++revision_;
  return {};
}

Result<std::string> Document::save_as(const std::string& path) {
  const std::string target = absolute_path(path).string();
  if (has_file_ && same_place(target, source_)) {
    if (const Status status = save(); !status) return status.error();
    return std::string();
  }
  if (is_foreign(target)) return Error{"an effect is saved as a .toml file", path};
  if (broken_ && is_foreign(source_)) return editable().error();
  Result<apps::Draft> draft = apps::Draft::create(target);
  if (!draft) return draft.error();

  Move move{.from = absolute_path(source_.empty() ? "untitled" : source_),
            .to = target,
            .carries = !has_file_ && !source_.empty()};
  std::string moved, warning;
  Result<std::vector<std::string>> written = std::vector<std::string>();
  if (is_foreign(source_)) {
    Effect effect = *effect_;
    const Result<apps::Exported> exported = apps::export_textures(effect, target);
    if (!exported) return exported.error();
    written = exported->files;
    moved = patch::set(text(), effect_->root, {}, effect.root);
  } else {
    moved = broken_ ? move.rebase_broken(text())
                    : patch::set(text(), effect_->root, {}, move.rebase(effect_->root));
    if (broken_ && move.changes_folder()) {
      warning = "The text has an error, so some of its paths may still be relative to " +
                move.from.parent_path().string();
    }
    written = apps::copy_beside(move.from.parent_path(), move.carried, target);
    if (!written) return written.error();
  }
  Status status = draft->append(moved);
  if (status) status = draft->commit();
  if (!status) {
    for (const std::string& file : *written) std::remove(file.c_str());
    return status.error();
  }
  folders_.push_back(move.from.parent_path().string());
  source_ = target;
  has_file_ = true;
  vanished_ = false;
  theirs_.reset();
  stamp_.reset();
  base_ = moved;
  // Earlier steps name the files as they were named from the old place.
  if (moved != text()) history_ = History(std::move(moved));
  images_.clear();
  imported_.clear();
  parse();
  return warning;
}

Result<std::string> Document::resolve(Side keep) {
  stamp_.reset();
  poll();
  if (!theirs_) return Error{"the conflict has gone", source_};
  const bool mine = keep == Side::Mine;
  fs::path aside;
  for (int copy = 1; aside.empty() || is_there(aside); ++copy) {
    aside = fs::path(source_).replace_extension(
        fmt::format(".{}{}.toml", mine ? "theirs" : "mine", copy > 1 ? std::to_string(copy) : ""));
  }
  if (const Status status = apps::write_new_file(aside.string(), mine ? *theirs_ : text());
      !status) {
    return status.error();
  }
  base_ = *std::exchange(theirs_, std::nullopt);
  ++revision_;
  seal();
  if (!mine) change(base_, "outside");
  return aside.string();
}

}  // namespace virga::editor
