#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include <hbase_client/error.h>
#include <hbase_client/mutation.h>

namespace hbase_client {

namespace internal {
class BatchWriter;
}

struct WriterOptions {
  /// The most bytes to hold, queued or in flight. A write blocks while this limit is reached.
  std::size_t memory = 32 << 20;
  /// The most mutations in one batch.
  std::size_t batch_rows = 2000;
  /// The most batches in flight at once.
  std::size_t parallelism = 8;
  /// Timestamp this writer's puts and deletes by the cluster's clock, as `timestamps=client` does.
  /// A batch can then be resent, so the writer survives a gateway restart.
  bool client_timestamps = false;
  /// Receives the failures of a writer that is destroyed without Close. It must not throw. If it
  /// is unset, they go to the client's logger.
  std::function<void(const BatchError&)> on_unclosed_error{};
};

/// Sends mutations in batches, in the background. Safe to share between threads.
///
/// Writes to one key are applied in the order given; different keys have no order. A batch is sent
/// when it is full, when memory runs short, or on Flush: there is no timer. Queued puts to one key
/// may be merged, which drops only versions that their family would not keep.
///
/// A bad key, size or family throws at once, and the writer stays usable. A failed batch is
/// reported by the next Flush or Close; later writes to its keys are refused, since they could be
/// applied out of order. If batches keep failing, a write throws the BatchError without waiting for
/// Flush, and is itself not queued.
///
/// Writes to a zone that is being moved stay in memory while other writes are sent. They fail,
/// unsent, once a call on the writer has waited a full timeout for them.
class Writer {
 public:
  Writer(Writer&&) noexcept;
  Writer& operator=(Writer&&) noexcept;
  /// Sends what is queued and waits for it, but can't throw: call Close to learn the outcome.
  ~Writer();

  void Put(std::string_view key, ListView<ColumnValue> values, const WriteOptions& options = {});
  /// Deletes the whole row.
  void Delete(std::string_view key, const WriteOptions& options = {});
  void Apply(const Mutation& mutation);

  /// Waits for every mutation given so far. Throws BatchError naming those that were not confirmed.
  /// A failure is reported once to the first thread that flushes, and once to each thread that had
  /// a write in the failed batch.
  void Flush();
  /// Flushes, and refuses any later write.
  void Close();

  /// How many mutations HBase has confirmed.
  std::uint64_t applied() const;

 private:
  friend class Table;
  explicit Writer(std::unique_ptr<internal::BatchWriter> batches);

  std::unique_ptr<internal::BatchWriter> batches_;
};

}  // namespace hbase_client
