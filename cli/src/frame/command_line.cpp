#include "frame/command_line.h"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <keycodec/escape.h>
#include "frame/text.h"

namespace cli {
namespace {

namespace po = boost::program_options;

std::string Dashed(const Flag& flag) { return "--" + std::string(flag.name); }

std::vector<po::option> Tokenize(const std::vector<Flag>& flags,
                                 const std::vector<std::string>& words) {
  po::options_description description;
  for (const Flag& flag : flags) {
    const std::string name = std::string(flag.name) + (flag.name == kHelpFlag.name ? ",h" : "");
    description.add_options()(name.c_str(), new po::untyped_value(flag.value.empty()));
  }
  // Refuse abbreviated flags: adding a flag could make one ambiguous and break a script.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    std::ranges::transform(flags, std::back_inserter(names), Dashed);
    throw UsageError("unknown flag " + keycodec::Quote(error.get_option_name()) +
                     "; the flags are " + Join(names, ", ") +
                     " (an argument that begins with '-' goes after '--')");
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

/// Refuses `--family --no-split`, where the parser would take the second flag as the value.
void CheckValueIsNoFlag(const po::option& option) {
  if (option.original_tokens.size() < 2 || !option.original_tokens[1].starts_with("--")) return;
  const std::string flag = "--" + option.string_key;
  throw UsageError(flag + " needs a value; give one that begins with '--' as " + flag + "=VALUE");
}

/// Validates a flag, and puts a choice in lower case, since HBase's tools use capitals.
void CheckFlag(const Flag& flag, CommandLine& line) {
  const auto given = line.flags.find(flag.name);
  if (given == line.flags.end()) {
    if (flag.required)
      throw UsageError(Dashed(flag) + " " + std::string(flag.value) + " is needed");
    return;
  }
  if (given->second.size() > 1 && !flag.repeats) {
    throw UsageError(Dashed(flag) + " may be given only once");
  }
  const std::vector<std::string> choices = ChoicesOf(flag);
  if (choices.empty()) return;
  for (std::string& value : given->second) {
    boost::algorithm::to_lower(value);
    if (std::ranges::find(choices, value) != choices.end()) continue;
    throw UsageError(Dashed(flag) + " must be one of " + Join(choices, ", ") + ", not " +
                     keycodec::Quote(value));
  }
}

/// Whether the command takes another argument after `count` of them.
bool TakesMore(const Command& command, std::size_t count) {
  return count < Split(command.arguments, ' ').size() ||
         command.arguments.find("...") != std::string_view::npos;
}

void CheckArguments(const Command& command, const std::vector<std::string>& arguments) {
  const std::vector<std::string> names = Split(command.arguments, ' ');
  const std::string takes = "; it takes " + (names.empty() ? "none" : Join(names, " "));
  if (arguments.size() < names.size() && !names[arguments.size()].starts_with('[')) {
    throw UsageError(names[arguments.size()] + " is missing" + takes);
  }
  if (arguments.size() > names.size() && !TakesMore(command, names.size())) {
    throw UsageError("unexpected argument " + keycodec::Quote(arguments[names.size()]) + takes);
  }
}

}  // namespace

std::vector<Flag> FlagsOf(const Command& command) {
  std::vector<Flag> flags = command.flags;
  flags.insert(flags.end(), {kUrlFlag, kHelpFlag});
  return flags;
}

std::vector<std::string> ChoicesOf(const Flag& flag) {
  if (flag.value.find('|') == std::string_view::npos) return {};
  return Split(flag.value, '|');
}

CommandLine ParseCommandLine(const Command& command, const std::vector<std::string>& words) {
  const std::vector<Flag> flags = FlagsOf(command);
  CommandLine line;
  auto last_flag = flags.end();
  for (const po::option& option : Tokenize(flags, words)) {
    CheckValueIsNoFlag(option);
    // In `create t --family a b`, b can't be an argument, so it is another family.
    const bool continues_flag = last_flag != flags.end() && last_flag->repeats &&
                                !TakesMore(command, line.arguments.size());
    if (!option.string_key.empty() || !continues_flag) {
      last_flag = std::ranges::find(flags, option.string_key, &Flag::name);
    }
    auto& values =
        last_flag == flags.end() ? line.arguments : line.flags[std::string(last_flag->name)];
    values.push_back(option.value.empty() ? "" : option.value.front());
  }
  if (line.flags.contains(kHelpFlag.name)) return line;
  CheckArguments(command, line.arguments);
  for (const Flag& flag : flags) CheckFlag(flag, line);
  return line;
}

}  // namespace cli
