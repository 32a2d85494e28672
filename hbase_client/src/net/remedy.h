#pragma once

#include <string>
#include <string_view>

#include "base/errors.h"

namespace hbase_client::internal {

/// In the reason of an Error, this parts the cause from the advice.
inline constexpr std::string_view kRemedyLead = ". To fix it, ";

/// `remedy` is in the imperative.
[[noreturn]] inline void FailWithRemedy(ErrorCode code, const std::string& cause,
                                        std::string_view remedy) {
  Fail(code, cause + std::string(kRemedyLead) + std::string(remedy));
}

}  // namespace hbase_client::internal
