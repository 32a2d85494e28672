#pragma once

#include <stdexcept>
#include <string_view>
#include <vector>

namespace cli {

class Call;

/// Exit statuses.
inline constexpr int kSuccess = 0;
inline constexpr int kFailure = 1;
inline constexpr int kWrongUsage = 2;

/// A command line that is wrong for any table. The program exits with kWrongUsage, as it does for
/// keycodec::Error and the client's kInvalidArgument. Any other exception gives kFailure.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Flag {
  /// Without the dashes.
  std::string_view name{};
  /// What its value is called, such as "N". Choices, as in "table|csv", are the only values
  /// accepted. Empty for a switch.
  std::string_view value{};
  std::string_view help{};
  bool required = false;
  bool repeats = false;
};

/// Every command takes these two.
inline constexpr Flag kUrlFlag{
    .name = "url",
    .value = "URL",
    .help = "The Thrift gateway; by default $HBSALT_URL, or localhost:9090"};
inline constexpr Flag kHelpFlag{.name = "help", .help = "Show this help"};

/// For a command that works on a table; Call::OpenTable reads it.
inline constexpr Flag kCodecFlag{
    .name = "codec", .value = "SPEC", .help = "Fail unless the table has this codec"};
/// For a command that is about a codec.
inline constexpr Flag kRequiredCodecFlag{.name = "codec",
                                         .value = "SPEC",
                                         .help = "The codec, such as hash:16, salt:4 or reverse",
                                         .required = true};
inline constexpr Flag kJsonFlag{.name = "json", .help = "Print JSON"};
/// Call::Confirm reads it.
inline constexpr Flag kYesFlag{.name = "yes", .help = "Don't ask first"};

/// One command: its grammar, its help and its code. To add one, define it in a file
/// under commands/, and list it in commands/command_table.cpp.
struct Command {
  /// One word, or two for a subcommand: "directory show".
  std::string_view name{};
  /// As in "TABLE KEY..." or "[FILE]". The number of arguments is checked against it.
  std::string_view arguments{};
  /// One line, without a full stop.
  std::string_view summary{};
  /// Paragraphs, each on one line; help wraps them.
  std::string_view details{};
  std::vector<Flag> flags{};
  /// Lines of "$ COMMAND", each followed by what it prints, where "..." stands for any text. A test
  /// runs it. It may use the table `events`, which has the family `d` and keys like `ada#0001`.
  std::string_view example{};
  /// Returns the exit status. It should check its arguments and flags before it connects.
  int (*run)(Call& call) = nullptr;
};

/// Commands under one heading of `hbsalt --help`.
struct CommandGroup {
  std::string_view title{};
  std::vector<const Command*> commands{};
};

const std::vector<CommandGroup>& CommandTable();
std::vector<const Command*> AllCommands();

}  // namespace cli
