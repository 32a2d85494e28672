#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <keycodec/codec.h>
#include "base/errors.h"
#include "gateway/gateway.h"

namespace hbase_client::internal {

class MapCache;

/// Checks requests, in logical keys, before anything is sent. HBase answers most bad ones with a
/// bare "Internal error", and applies the rest of a batch in which one row names a missing family.
class RequestRules {
 public:
  struct Facts {
    keycodec::Codec codec{};
    /// Without the marker. Empty if the descriptor may not be read.
    std::vector<wire::FamilyDescriptor> families{};
    std::size_t max_cell_size = 0;
    /// Why writes are refused; empty if they are not.
    std::string read_only_reason{};
    /// Set for a directory, whose `codec` has no map.
    std::shared_ptr<MapCache> directory{};
  };

  explicit RequestRules(Facts facts);

  const keycodec::Codec& codec() const { return facts_.codec; }
  const std::vector<wire::FamilyDescriptor>& families() const { return facts_.families; }
  const std::shared_ptr<MapCache>& directory() const { return facts_.directory; }

  void Verify(const wire::Get& get) const;
  void Verify(const wire::Scan& scan) const;
  void Verify(const wire::Put& put) const;
  void Verify(const wire::Delete& deletion) const;
  void Verify(const wire::RowMutations& mutations) const;
  void Verify(const wire::Increment& increment) const;
  void Verify(const wire::Append& append) const;
  void Verify(const Check& check) const;
  void VerifyWritable() const;

  /// The error has the key of the request that failed.
  template <typename Request>
  void VerifyEach(std::span<Request> requests) const {
    for (const Request& request : requests) {
      try {
        Verify(request);
      } catch (const Error& error) {
        ErrorDetails details = error.details();
        details.key = request.row;
        Fail(std::move(details));
      }
    }
  }

 private:
  template <typename Read>
  void VerifyRead(const Read& read) const;
  template <typename Write>
  void VerifyTags(const Write& write) const;
  void VerifyKey(std::string_view key) const;
  void VerifyWriteTo(std::string_view key) const;
  void VerifyFamily(const std::string& family) const;
  void VerifyCells(std::string_view key, const std::vector<wire::Cell>& cells) const;

  Facts facts_;
  bool salted_;
  std::size_t prefix_size_;
};

}  // namespace hbase_client::internal
