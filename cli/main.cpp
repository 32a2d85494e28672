#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <system_error>

#include "frame/file_output.h"
#include "frame/program.h"

int main(int argc, char** argv) {
  // A closed pipe, as after `| head`, must not kill a command halfway through its work.
  std::signal(SIGPIPE, SIG_IGN);
  std::ios::sync_with_stdio(false);

  cli::FileOutput output(STDOUT_FILENO);
  std::ostream out(&output);
  std::cin.tie(&out);  // Flush before each read, for a caller that awaits each answer.
  cli::Console console{.in = std::cin,
                       .out = out,
                       .err = std::cerr,
                       .in_is_terminal = isatty(STDIN_FILENO) == 1,
                       .err_is_terminal = isatty(STDERR_FILENO) == 1};
  if (const char* url = std::getenv("HBSALT_URL"); url && *url != '\0') console.default_url = url;

  const int status = cli::RunProgram({argv + 1, argv + argc}, console);
  std::cin.tie(nullptr);
  if (output.error() == 0 || output.error() == EPIPE) return status;
  std::cerr << "hbsalt: can't write to standard output: "
            << std::generic_category().message(output.error()) << '\n';
  return cli::kFailure;
}
