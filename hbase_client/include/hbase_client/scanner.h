#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <string>

#include <hbase_client/row.h>

namespace hbase_client {

/// The rows of one scan: a single-pass range, for one thread.
///
/// Pages are fetched ahead of the reader within the `scan_memory` setting, each with a deadline of
/// its own. Nothing is held open on the server, so the reader may pause for as long as it likes,
/// or drop the scanner at any point. As in HBase, a row is atomic but a scan is no snapshot.
class Scanner {
 public:
  class Iterator {
   public:
    using value_type = Row;
    using difference_type = std::ptrdiff_t;

    const Row& operator*() const { return *row_; }
    const Row* operator->() const { return row_; }
    Iterator& operator++() {
      row_ = scanner_->Next();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return row_ == nullptr; }

   private:
    friend class Scanner;
    explicit Iterator(Scanner* scanner) : scanner_(scanner), row_(scanner->Next()) {}

    Scanner* scanner_;
    const Row* row_;
  };

  Scanner(Scanner&&) noexcept;
  Scanner& operator=(Scanner&&) noexcept;
  ~Scanner();

  /// The next row, or null at the end. The pointer is valid until the next call; a copy of the Row
  /// stays valid. After Next has thrown Error, every later call throws the same error.
  const Row* Next();

  Iterator begin() { return Iterator(this); }
  static std::default_sentinel_t end() { return {}; }

  /// The position after the last row returned, for ScanOptions::resume_token. The token is
  /// printable, contains the last key, and is valid after an error and in any process. Throws for
  /// an unordered scan.
  std::string ResumeToken() const;

 private:
  friend class Table;
  struct State;
  explicit Scanner(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace hbase_client
