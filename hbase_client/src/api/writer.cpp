#include <hbase_client/writer.h>

#include <tuple>

#include "api/write_requests.h"
#include "base/errors.h"
#include "writer/batch_writer.h"

namespace hbase_client {

using internal::InContext;

Writer::Writer(std::unique_ptr<internal::BatchWriter> batches) : batches_(std::move(batches)) {}
Writer::Writer(Writer&&) noexcept = default;

Writer& Writer::operator=(Writer&& other) noexcept {
  Writer replaced(std::move(other));
  batches_.swap(replaced.batches_);
  return *this;
}

Writer::~Writer() {
  // In a forked child, leak the writer: the parent process sends what is queued.
  if (batches_ && batches_->fork_guard().forked()) std::ignore = batches_.release();
}

void Writer::Put(std::string_view key, ListView<ColumnValue> values, const WriteOptions& options) {
  // Add copies a small put, so the next call reuses this memory. Add moves from a large put.
  thread_local wire::Put put;
  try {
    internal::Refill(put, key, values, options);
    batches_->Add(std::move(put));
  } catch (...) {
    put = {};
    internal::RethrowIn("put", batches_->table_name(), key);
  }
}

void Writer::Delete(std::string_view key, const WriteOptions& options) {
  InContext("delete", batches_->table_name(), key,
            [&] { batches_->Add(internal::ToRowDelete(key, options)); });
}

void Writer::Apply(const Mutation& mutation) {
  InContext("mutate", batches_->table_name(), mutation.key(), [&] {
    internal::InSimplestForm(internal::ToMutations(mutation),
                             [this](auto write) { batches_->Add(std::move(write)); });
  });
}

void Writer::Flush() { batches_->Flush(); }

void Writer::Close() { batches_->Close(); }

std::uint64_t Writer::applied() const { return batches_->applied(); }

}  // namespace hbase_client
