#include <algorithm>

#include "frame/command_line.h"
#include "frame/text.h"

namespace cli {
namespace {

constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kCommandColumn = 22;
constexpr std::size_t kFlagColumn = 28;

/// Continues `line` with the words of `text`, breaking it before the right margin.
std::string Wrapped(std::string line, std::string_view text) {
  const std::size_t indent = line.size();
  std::string lines;
  for (const std::string& word : Split(text, ' ')) {
    if (line.size() > indent && line.size() + word.size() >= kLineWidth) {
      lines += line + '\n';
      line.assign(indent, ' ');
    }
    line += (line.size() > indent ? " " : "") + word;
  }
  return lines + line + '\n';
}

/// A term, and its description from `column` on.
std::string Entry(std::string_view term, std::string_view description, std::size_t column) {
  std::string line = "  " + std::string(term);
  if (line.size() + 2 > column) return line + '\n' + Wrapped(std::string(column, ' '), description);
  line.resize(column, ' ');
  return Wrapped(line, description);
}

std::string Synopsis(const Flag& flag) {
  std::string text = "--" + std::string(flag.name);
  if (!flag.value.empty()) text += " " + std::string(flag.value);
  return flag.repeats ? text + "..." : text;
}

std::string Synopsis(const Command& command) {
  std::string text = "hbsalt " + std::string(command.name);
  if (!command.arguments.empty()) text += " " + std::string(command.arguments);
  for (const Flag& flag : command.flags) {
    if (flag.required) text += " " + Synopsis(flag);
  }
  return text + " [FLAG...]";
}

}  // namespace

std::string ProgramHelp() {
  std::string text =
      "hbsalt spreads sequential row keys over an HBase cluster, and reads them back in order.\n\n"
      "Usage: hbsalt COMMAND [ARGUMENT...] [FLAG...]\n";
  for (const CommandGroup& group : CommandTable()) {
    text += "\n" + std::string(group.title) + ":\n";
    for (const Command* command : group.commands) {
      text += Entry(command->name, command->summary, kCommandColumn);
    }
  }
  return text + "\nFlags:\n" + Entry(Synopsis(kUrlFlag), kUrlFlag.help, kCommandColumn) +
         Entry("--help", "After a command: its flags and an example", kCommandColumn) +
         Entry("--version", "Show the version", kCommandColumn) +
         "\nIn keys, values and filters, \\xNN stands for any byte, and \\x5C for the backslash.\n"
         "Exit status: 0 for success, 2 for a wrong call, 1 for any other failure.\n";
}

std::string SubcommandsHelp(std::string_view word) {
  std::string text = "Usage: hbsalt " + std::string(word) + " COMMAND [ARGUMENT...] [FLAG...]\n\n";
  for (const Command* command : AllCommands()) {
    if (Split(command->name, ' ').front() != word) continue;
    text += Entry(command->name, command->summary, kCommandColumn);
  }
  return text;
}

std::string CommandHelp(const Command& command) {
  std::string text = std::string(command.summary) + ".\n\nUsage: " + Synopsis(command) + "\n\n";
  for (const std::string& paragraph : Split(command.details, '\n')) {
    text += Wrapped("", paragraph) + '\n';
  }
  text += "Flags:\n";
  for (const Flag& flag : FlagsOf(command)) text += Entry(Synopsis(flag), flag.help, kFlagColumn);
  text += "\nExample:\n";
  for (const std::string& line : Split(command.example, '\n')) text += "  " + line + '\n';
  return text;
}

std::vector<std::string> WordsAfter(std::string_view word) {
  const std::size_t place = word.empty() ? 0 : 1;
  std::vector<std::string> words;
  for (const Command* command : AllCommands()) {
    const std::vector<std::string> name = Split(command->name, ' ');
    if (name.size() <= place || (place > 0 && name.front() != word)) continue;
    if (std::ranges::find(words, name[place]) == words.end()) words.push_back(name[place]);
  }
  return words;
}

}  // namespace cli
