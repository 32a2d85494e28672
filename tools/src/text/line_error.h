#pragma once

#include <cstdint>
#include <string>

#include "base/errors.h"

namespace hbase_client::internal::tools {

/// Throws Error for a fault in a line of an input file.
[[noreturn]] inline void FailAtLine(std::uint64_t line, const std::string& reason,
                                    ErrorCode code = ErrorCode::kInvalidArgument) {
  Fail(code, "line " + std::to_string(line) + ": " + reason);
}

}  // namespace hbase_client::internal::tools
