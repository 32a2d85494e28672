#include "frame/command.h"

// Declares a command that its own file defines, and gives its address.
#define HBSALT_COMMAND(name)   \
  [] {                         \
    extern const Command name; \
    return &(name);            \
  }()

namespace cli {

const std::vector<CommandGroup>& CommandTable() {
  // clang-format off
  static const std::vector<CommandGroup> table{
      {"Codecs, with no server", {
          HBSALT_COMMAND(kEncodeCommand),
          HBSALT_COMMAND(kDecodeCommand),
          HBSALT_COMMAND(kSplitsCommand),
          HBSALT_COMMAND(kExplainCommand),
      }},
      {"Rows", {
          HBSALT_COMMAND(kPutCommand),
          HBSALT_COMMAND(kGetCommand),
          HBSALT_COMMAND(kDeleteCommand),
          HBSALT_COMMAND(kScanCommand),
          HBSALT_COMMAND(kCountCommand),
          HBSALT_COMMAND(kImportCommand),
      }},
      {"Tables", {
          HBSALT_COMMAND(kCreateCommand),
          HBSALT_COMMAND(kListCommand),
          HBSALT_COMMAND(kDescribeCommand),
          HBSALT_COMMAND(kAlterCommand),
          HBSALT_COMMAND(kAttachCommand),
          HBSALT_COMMAND(kDetachCommand),
          HBSALT_COMMAND(kRepairCommand),
          HBSALT_COMMAND(kDisableCommand),
          HBSALT_COMMAND(kEnableCommand),
          HBSALT_COMMAND(kTruncateCommand),
          HBSALT_COMMAND(kDropCommand),
          HBSALT_COMMAND(kNamespaceListCommand),
          HBSALT_COMMAND(kNamespaceCreateCommand),
          HBSALT_COMMAND(kNamespaceDropCommand),
      }},
      {"From a hot table to a spread one", {
          HBSALT_COMMAND(kCheckCommand),
          HBSALT_COMMAND(kAdviseCommand),
          HBSALT_COMMAND(kCopyCommand),
          HBSALT_COMMAND(kVerifyCommand),
          HBSALT_COMMAND(kUnsealCommand),
      }},
      {"Directory sharding", {
          HBSALT_COMMAND(kDirectoryShowCommand),
          HBSALT_COMMAND(kDirectoryBalanceCommand),
          HBSALT_COMMAND(kDirectorySetCommand),
          HBSALT_COMMAND(kDirectoryApplyCommand),
          HBSALT_COMMAND(kDirectoryResumeCommand),
      }},
      {"Other", {
          HBSALT_COMMAND(kProxyCommand),
          HBSALT_COMMAND(kDoctorCommand),
          HBSALT_COMMAND(kCompletionCommand),
      }},
  };
  // clang-format on
  return table;
}

std::vector<const Command*> AllCommands() {
  std::vector<const Command*> commands;
  for (const CommandGroup& group : CommandTable()) {
    commands.insert(commands.end(), group.commands.begin(), group.commands.end());
  }
  return commands;
}

}  // namespace cli
