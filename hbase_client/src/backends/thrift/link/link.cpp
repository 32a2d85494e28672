#include "backends/thrift/link/link.h"

#include <string>

#include "backends/thrift/link/socket_link.h"
#include "base/errors.h"

namespace hbase_client::internal {

std::unique_ptr<Link> OpenLink(const Address& address, const Mode& mode,
                               const ConnectOptions& options, Deadline deadline) {
  if (mode.transport != Transport::kSocket) return NewHttpLink(address, mode, options);
  if (mode.kerberos) return OpenSaslLink(address, options, deadline);
  Socket socket = Socket::Connect(address, deadline);
  if (!mode.framed) return std::make_unique<SocketLink>(std::move(socket));
  return std::make_unique<FramedLink>(std::move(socket), options.max_frame_size,
                                      options.max_reply_size);
}

void CheckReplySize(std::size_t size, std::size_t limit) {
  if (size <= limit) return;
  Fail(ErrorCode::kTooLarge, "the reply takes " + std::to_string(size) +
                                 " bytes or more, and max_reply_size is " + std::to_string(limit));
}

}  // namespace hbase_client::internal
