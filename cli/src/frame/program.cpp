#include "frame/program.h"

#include <algorithm>

#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/command_line.h"
#include "frame/text.h"

namespace cli {
namespace {

bool AsksForHelp(std::string_view word) { return word == "--help" || word == "-h"; }

/// Removes and returns a --url that stands before the command's name.
std::vector<std::string> TakeLeadingUrl(std::vector<std::string>& words) {
  std::ptrdiff_t count = 0;
  if (words.size() >= 2 && words[0] == "--url") count = 2;
  if (!words.empty() && words[0].starts_with("--url=")) count = 1;
  std::vector<std::string> taken(words.begin(), words.begin() + count);
  words.erase(words.begin(), words.begin() + count);
  return taken;
}

/// Removes the command's name from the front of `words`. Null if they name none.
const Command* TakeCommand(std::vector<std::string>& words) {
  for (const Command* command : AllCommands()) {
    const std::vector<std::string> name = Split(command->name, ' ');
    const auto [name_end, rest] = std::ranges::mismatch(name, words);
    if (name_end != name.end()) continue;
    words.erase(words.begin(), rest);
    return command;
  }
  return nullptr;
}

/// Answers words that name no command.
int RunWithoutCommand(const std::vector<std::string>& words, const Console& console) {
  if (words.empty()) {
    console.err << ProgramHelp();
    return kWrongUsage;
  }
  if (words[0] == "--version") {
    console.out << "hbsalt " HBSALT_VERSION "\n";
    return kSuccess;
  }
  if (AsksForHelp(words[0])) {
    console.out << ProgramHelp();
    return kSuccess;
  }
  const std::vector<std::string> subcommands = WordsAfter(words[0]);
  if (subcommands.empty()) {
    throw UsageError("unknown command " + keycodec::Quote(words[0]) + "; the commands are " +
                     Join(WordsAfter(""), ", "));
  }
  if (!std::ranges::any_of(words, AsksForHelp)) {
    throw UsageError(words[0] + " must be followed by one of " + Join(subcommands, ", "));
  }
  console.out << SubcommandsHelp(words[0]);
  return kSuccess;
}

int RunCommand(const Command& command, const std::vector<std::string>& words,
               const Console& console) {
  Call call(ParseCommandLine(command, words), console);
  if (!call.Has(kHelpFlag.name)) return command.run(call);
  console.out << CommandHelp(command);
  return kSuccess;
}

/// Returns the error's message, naming the program's flag in place of a library option.
std::string MessageOf(const std::exception& error) {
  const auto* failure = dynamic_cast<const hbase_client::Error*>(&error);
  if (failure == nullptr || failure->details().remedy.option.empty()) return error.what();
  hbase_client::ErrorDetails details = failure->details();
  std::ranges::replace(details.remedy.option, '_', '-');
  details.remedy = {.advice = details.remedy.advice + " --" + details.remedy.option};
  return hbase_client::Error(details).what();
}

int StatusOf(const std::exception& error) {
  if (const auto* failure = dynamic_cast<const hbase_client::Error*>(&error)) {
    return failure->code() == hbase_client::ErrorCode::kInvalidArgument ? kWrongUsage : kFailure;
  }
  if (dynamic_cast<const UsageError*>(&error)) return kWrongUsage;
  return dynamic_cast<const keycodec::Error*>(&error) ? kWrongUsage : kFailure;
}

}  // namespace

int RunProgram(std::vector<std::string> words, const Console& console) {
  const std::vector<std::string> url = TakeLeadingUrl(words);
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  std::string message_prefix = "hbsalt";
  int status = kFailure;
  try {
    if (const Command* command = TakeCommand(words)) {
      message_prefix += " " + std::string(command->name);
      words.insert(words.begin(), url.begin(), url.end());
      status = RunCommand(*command, words, console);
    } else {
      status = RunWithoutCommand(words, console);
    }
    console.out.flush();
  } catch (const std::exception& error) {
    console.out.flush();
    // The client's messages name their own operation.
    if (dynamic_cast<const hbase_client::Error*>(&error)) message_prefix = "hbsalt";
    // An error quotes the word that is wrong, which may be a misplaced URL or a mistaken --header.
    console.err << message_prefix << ": " << WithoutHeaders(MessageOf(error), "?&-", '\'') << '\n';
    status = StatusOf(error);
  }
  return status;
}

}  // namespace cli
