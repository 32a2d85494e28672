#pragma once

#include <functional>
#include <string_view>

namespace hbase_client {

enum class LogLevel { kDebug, kInfo, kWarning, kError };

/// Receives the library's log messages; the library prints nothing itself. It is called from any
/// thread, and must not throw or call the client. Messages hold no credentials or cell values.
using Logger = std::function<void(LogLevel level, std::string_view message)>;

}  // namespace hbase_client
