#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cli/commands.hpp"
#include "common/gallery.hpp"

namespace virga::cli {

Status edit(std::vector<std::string> arguments) {
  const auto folder = apps::program_folder();
  if (!folder) return folder.error();
  std::string editor = (*folder / "virga-edit").string();
  std::vector<char*> words{editor.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  execv(editor.c_str(), words.data());
  return Error{errno == ENOENT
                   ? "the editor is not here: this Virga was built or installed without it"
                   : "cannot start the editor: " + std::generic_category().message(errno),
               editor};
}

}  // namespace virga::cli
