#pragma once

#include <iosfwd>
#include <string>
#include <vector>
#include "frame/command.h"

namespace cli {

/// All that the program knows of its surroundings.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  /// Prompts need a terminal on `in`, and progress lines need one on `err`.
  bool in_is_terminal = false;
  bool err_is_terminal = false;
  /// Used without --url.
  std::string default_url = "localhost:9090";
};

/// Runs `hbsalt WORDS...` and returns its exit status. Errors are printed, not thrown.
int RunProgram(std::vector<std::string> words, const Console& console);

}  // namespace cli
