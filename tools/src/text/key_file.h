#pragma once

#include <functional>
#include <iosfwd>
#include <string>

namespace hbase_client::inline tools {

/// Visits the keys of a file as people save it: one a line, with `\xNN` for any byte. Blank lines,
/// a heading and a spreadsheet's quotes are passed over.
///
/// Throws as LineReader does, and kInvalidArgument, naming the line, for a key that is malformed or
/// for which `visit` throws keycodec::Error.
void ReadKeyFile(std::istream& in, const std::function<void(std::string key)>& visit);

}  // namespace hbase_client::inline tools
