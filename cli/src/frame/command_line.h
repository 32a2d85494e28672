#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "frame/command.h"

namespace cli {

/// The words after a command's name, sorted into arguments and flags.
struct CommandLine {
  std::vector<std::string> arguments{};
  /// The values of each flag that was given; "" for a switch.
  std::map<std::string, std::vector<std::string>, std::less<>> flags{};
};

/// The command's own flags, and then those that every command takes.
std::vector<Flag> FlagsOf(const Command& command);
/// The values that a flag is limited to; none if it takes any.
std::vector<std::string> ChoicesOf(const Flag& flag);

/// Throws UsageError unless `words` fit the command's grammar. With --help, any flag or argument
/// may be missing.
CommandLine ParseCommandLine(const Command& command, const std::vector<std::string>& words);

/// What `hbsalt --help`, `hbsalt WORD --help` and `hbsalt COMMAND --help` print.
std::string ProgramHelp();
std::string SubcommandsHelp(std::string_view word);
std::string CommandHelp(const Command& command);

/// The words that may follow `word` in a command's name; for "", those that may begin one.
std::vector<std::string> WordsAfter(std::string_view word);

}  // namespace cli
