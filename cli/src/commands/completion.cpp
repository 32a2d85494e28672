#include "frame/call.h"
#include "frame/command_line.h"
#include "frame/text.h"

namespace cli {
namespace {

/// One branch of the script's `case`, which matches the words before the cursor.
void Offer(std::ostream& out, const std::string& pattern, const std::vector<std::string>& words) {
  out << "    " << pattern << ") words='" << Join(words, " ") << "' ;;\n";
}

void OfferFlags(std::ostream& out, const Command& command) {
  const std::string pattern = "'" + std::string(command.name) + " '*";
  std::vector<std::string> names;
  for (const Flag& flag : FlagsOf(command)) {
    names.push_back("--" + std::string(flag.name));
    const std::vector<std::string> choices = ChoicesOf(flag);
    if (!choices.empty()) Offer(out, pattern + "'" + names.back() + " '", choices);
  }
  Offer(out, pattern, names);
}

int CompleteBash(Call& call) {
  std::ostream& out = call.out();
  out << R"(_hbsalt() {
  local current=${COMP_WORDS[COMP_CWORD]} words=
  case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
)";
  Offer(out, "' '", WordsAfter(""));
  for (const std::string& word : WordsAfter("")) {
    if (!WordsAfter(word).empty()) Offer(out, "'" + word + " '", WordsAfter(word));
  }
  for (const Command* command : AllCommands()) OfferFlags(out, *command);
  out << R"(  esac
  # Flags are offered after a dash; otherwise bash offers file names.
  [[ $words == -* && $current != -* ]] && words=
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _hbsalt hbsalt
)";
  return kSuccess;
}

}  // namespace

extern const Command kCompletionCommand{
    .name = "completion bash",
    .summary = "Print a script that completes commands and flags in bash",
    .details = "Put the example in ~/.bashrc to have it in every shell.",
    .example = "$ source <(hbsalt completion bash)",
    .run = CompleteBash,
};

}  // namespace cli
