#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <keycodec/codec.h>
#include "backend/backend.h"
#include "base/errors.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {

/// Why `codec` does not take `key`; empty if it does.
std::string RefusalOf(const keycodec::Codec& codec, std::string_view key);

/// Checks requests, in logical keys, before anything is sent. HBase answers most bad ones with a
/// bare "Internal error", and applies the rest of a batch in which one row names a missing family.
class RequestRules {
 public:
  /// `codec` is the layout's, with the map if it is a directory's.
  RequestRules(std::shared_ptr<const Layout> layout, keycodec::Codec codec,
               std::size_t max_cell_size);

  const Layout& layout() const { return *layout_; }
  const keycodec::Codec& codec() const { return codec_; }
  const std::vector<wire::FamilyDescriptor>& families() const { return layout_->families; }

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
  template <typename Part>
  void VerifyWriteTo(std::string_view key, const std::vector<Part>& parts) const;
  void VerifyFamily(const std::string& family) const;
  void VerifyCells(std::string_view key, const std::vector<wire::Cell>& cells) const;

  std::shared_ptr<const Layout> layout_;
  keycodec::Codec codec_;
  std::size_t max_cell_size_;
  bool salted_;
  std::size_t prefix_size_;
};

}  // namespace hbase_client::internal
