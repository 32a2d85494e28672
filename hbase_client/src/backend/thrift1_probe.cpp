#include "backend/thrift1_probe.h"

#include <hbase_client/error.h>

namespace hbase_client::internal {

bool IsThrift1(Backend& backend, const std::string& table, Deadline deadline) {
  PageRequest request;
  request.scan.__set_start(std::string(1, '\0'));
  request.scan.__set_stop(std::string(2, '\0'));
  request.scan.__set_limit(request.rows);
  request.scan.__set_caching(request.rows);
  request.scan.__set_read_type(wire::ReadType::kPositional);
  try {
    backend.ReadPage(table, request, deadline);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kUnsupported) return true;
    // A request that HBase denied was carried to it.
    if (error.code() != ErrorCode::kPermissionDenied) throw;
  }
  return false;
}

}  // namespace hbase_client::internal
