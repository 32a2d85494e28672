#include "advise/advisor.h"

#include <unordered_map>

#include <keycodec/escape.h>
#include "advise/key_shape.h"
#include "advise/replay.h"
#include "advise/table_log.h"
#include "api/access.h"
#include "base/errors.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::Codec;
using keycodec::Span;

/// For cheaper reads, the busiest server may take this many times its share under the baseline.
constexpr double kTolerance = 1.5;
/// A stricter limit for a small `spread`, since HBase may put its few buckets on one server.
constexpr double kSpreadTolerance = 1.2;

std::pair<std::string_view, double> CommonestKey(const std::vector<std::string>& keys) {
  std::unordered_map<std::string_view, std::size_t> counts;
  std::string_view commonest = keys.front();
  std::size_t most = 0;
  for (const std::string& key : keys) {
    if (++counts[key] <= most) continue;
    commonest = key;
    ++most;
  }
  return {commonest, static_cast<double>(most) / static_cast<double>(keys.size())};
}

class Advisor {
 public:
  Advisor(const WriteLog& log, std::size_t servers)
      : log_(log),
        servers_(static_cast<std::uint32_t>(servers)),
        shape_(FindShape(log.keys)),
        trials_(log, servers, shape_.prefix),
        advice_{.keys = log.total,
                .servers = servers,
                .delimiter = shape_.delimiter,
                .fields = shape_.fields,
                .prefix = shape_.prefix,
                .notes = log.notes} {}

  Advice Run() {
    const Trial plain = *List(Codec());
    const std::optional<Trial> whole = List(Codec::Hash(2 * servers_));
    const std::optional<Trial> salt = trials_.Run(Codec::Salt(servers_));
    if (!whole || !salt) Fail(ErrorCode::kUnsupported, trials_.refusal());
    baseline_ = *whole;

    ConsiderHotKey(*salt);
    ConsiderReversal();
    ConsiderNoSalt(plain);
    ConsiderHashOfFields();
    Recommend(whole->candidate.codec, WhyWholeKey());
    advice_.candidates.push_back(salt->candidate);

    AddNotes(plain);
    advice_.before = Draw(log_, Codec(), servers_);
    advice_.after = Draw(log_, advice_.recommended, servers_);
    return std::move(advice_);
  }

 private:
  /// Runs a trial, and adds the result to the candidates.
  std::optional<Trial> List(const Codec& codec) {
    std::optional<Trial> trial = trials_.Run(codec);
    if (trial) advice_.candidates.push_back(trial->candidate);
    return trial;
  }

  bool IsGood(const std::optional<Trial>& trial, double tolerance = kTolerance) const {
    return trial && trial->candidate.busiest <= tolerance * baseline_.candidate.busiest &&
           trial->overall <= tolerance * baseline_.overall;
  }
  bool decided() const { return !advice_.reason.empty(); }

  /// Only the first call has any effect.
  void Recommend(const Codec& codec, std::string reason) {
    if (decided()) return;
    advice_.recommended = codec;
    advice_.reason = std::move(reason);
  }

  void ConsiderHotKey(const Trial& salt) {
    if (baseline_.overall <= kTolerance * salt.overall) return;
    const auto [key, share] = CommonestKey(log_.keys);
    if (share < 0.1 || share * static_cast<double>(log_.keys.size()) < kMinKeys) return;
    Recommend(salt.candidate.codec,
              "The one key " + keycodec::Quote(key) + " takes " + Percent(share) +
                  " of the writes, and only random salt can spread a single key. A get then reads "
                  "every bucket, and increments, appends and conditional writes are refused.");
  }

  void ConsiderReversal() {
    if (!shape_.owner_is_phone_number) {
      List(Codec::Reverse());
      return;
    }
    const Span number = shape_.owner.front();
    const Codec codec = shape_.delimiter
                            ? Codec::Reverse({.delim = shape_.delimiter, .field = number.first})
                            : Codec::Reverse({.bytes = number});
    if (!IsGood(List(codec))) return;
    Recommend(codec,
              "The keys begin with a long number whose last digits vary most, so reversing it "
              "spreads the writes and keeps each number's rows together. Scans across numbers lose "
              "their order, and the table must be split from a sample of the keys.");
  }

  void ConsiderNoSalt(const Trial& plain) {
    if (decided() || !shape_.may_stay_spread || !IsGood(plain)) return;
    const Codec codec = Codec::Range(ShortSplits(log_.keys, servers_));
    const std::optional<Trial> trial = trials_.Run(codec);
    if (!IsGood(trial)) return;
    advice_.candidates.front() = trial->candidate;
    Recommend(codec,
              "No salt: the keys are spread already, and a prefix would only slow scans. Split the "
              "table when you create it.");
  }

  Codec HashOf(std::vector<Span> part, std::uint32_t buckets, std::uint32_t spread) const {
    keycodec::HashOptions options{.delim = shape_.delimiter, .spread = spread};
    (shape_.delimiter ? options.fields : options.bytes) = std::move(part);
    return Codec::Hash(buckets, options);
  }

  struct Part {
    std::vector<Span> spans;
    /// A scan that fixes the hashed fields reads one bucket, so extra buckets cost it nothing.
    std::uint32_t buckets;
    std::string reason;
  };

  /// Returns the parts of the key that could be hashed, with the best for reads first.
  std::vector<Part> PartsToHash() const {
    std::vector<Part> parts;
    if (shape_.owner_varies && !shape_.is_series) {
      parts.push_back({shape_.owner, 4 * servers_,
                       "Hashing the leading fields spreads the writes, and keeps the rows of a "
                       "prefix such as " +
                           keycodec::Quote(shape_.prefix) + " together."});
    }
    if (shape_.is_series || (shape_.owner_varies && !shape_.tags.empty())) {
      Part& series = parts.emplace_back(
          Part{shape_.owner, 2 * servers_,
               "Hashing the fields around the time spreads the writes, and keeps each series "
               "together."});
      series.spans.insert(series.spans.end(), shape_.tags.begin(), shape_.tags.end());
    }
    return parts;
  }

  void ConsiderHashOfFields() {
    const std::vector<Part> parts = PartsToHash();
    for (const Part& part : parts) {
      const Codec codec = HashOf(part.spans, part.buckets, 1);
      if (IsGood(List(codec))) Recommend(codec, part.reason);
    }
    if (!decided() && shape_.owner_varies) ConsiderSpread(parts.front());
  }

  void ConsiderSpread(const Part& part) {
    for (std::uint32_t spread = 1; spread < servers_;) {
      spread = std::min(2 * spread, servers_);
      const Codec codec = HashOf(part.spans, part.buckets, spread);
      const std::optional<Trial> trial = trials_.Run(codec);
      if (!IsGood(trial, spread < servers_ ? kSpreadTolerance : kTolerance)) continue;
      advice_.candidates.push_back(trial->candidate);
      Recommend(codec, part.reason + " Some take too many writes for one server, so each gets " +
                           std::to_string(spread) + " buckets.");
      return;
    }
  }

  std::string WhyWholeKey() const {
    return std::string(shape_.leads_with_sequence
                           ? "The keys begin with a time or a counter, so each write lands beside "
                             "the last."
                           : "No part of the keys spreads the writes by itself.") +
           " A hash of the whole key does spread them; a get stays one row, and a scan merges the "
           "buckets.";
  }

  void AddNotes(const Trial& plain) {
    // With a hot key the baseline is itself hot, so matching it does not mean a good spread.
    const bool hot_key = advice_.recommended.kind() == Codec::Kind::kSalt;
    if (IsGood(plain) && !hot_key && !advice_.recommended.plain() && !shape_.leads_with_sequence) {
      advice_.notes.emplace_back(
          "As they are, these keys spread well too, but only over regions that are split to fit "
          "them; that must be kept up as new values arrive and busy ones change.");
    }
    if (!trials_.refusal().empty()) {
      advice_.notes.push_back(
          "A codec that fits most of the keys was left out: " + trials_.refusal() + ".");
    }
    if (log_.notes.empty() && log_.times.empty() && !shape_.leads_with_clock &&
        log_.keys.front() != log_.keys.back() && std::ranges::is_sorted(log_.keys)) {
      advice_.notes.emplace_back(
          "The keys are sorted. If they came from a scan, that is not the order of their writing: "
          "use --table instead.");
    }
  }

  const WriteLog& log_;
  const std::uint32_t servers_;
  const KeyShape shape_;
  Trials trials_;
  /// The hash of the whole key.
  Trial baseline_;
  Advice advice_;
};

void CheckServers(const AdviseOptions& options) {
  if (options.servers && (*options.servers < 2 || *options.servers > AdviseOptions::kMostServers)) {
    Fail(ErrorCode::kInvalidArgument,
         "the number of servers must be from 2 to " + WithCommas(AdviseOptions::kMostServers));
  }
}

void CheckEnoughKeys(const WriteLog& log, ErrorCode code) {
  if (log.keys.size() >= kMinKeys) return;
  Fail(code, "found " + Counted(log.keys.size(), "key") + "; advice needs at least " +
                 std::to_string(kMinKeys) + ", and is better with thousands");
}

}  // namespace

Advice Advise(const WriteLog& log, std::size_t servers) { return Advisor(log, servers).Run(); }

}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

using namespace internal::tools;

std::string ScanCost(std::optional<std::size_t> ranges) {
  return ranges ? Counted(*ranges, "range") : "refused";
}

Advice AdviseOnKeys(std::istream& keys, const AdviseOptions& options) {
  return internal::InContext("advise", "", "", [&] {
    CheckServers(options);
    const WriteLog log = ReadWriteLog(keys);
    CheckEnoughKeys(log, ErrorCode::kInvalidArgument);
    return Advise(log, options.servers.value_or(DefaultServers(0)));
  });
}

Advice AdviseOnTable(const Client& client, std::string_view table, const AdviseOptions& options,
                     const std::optional<keycodec::Codec>& codec) {
  return internal::InContext("advise on", table, "", [&] {
    CheckServers(options);
    const Survey survey = SurveyTable(*internal::Access::ClusterOf(client), table, codec);
    if (!survey.codec) internal::Fail(ErrorCode::kCodecMismatch, survey.marker_error);
    const WriteLog log = LogOfTable(survey).log;
    CheckEnoughKeys(log, ErrorCode::kUnsupported);
    return AdviseOnSurvey(survey, log,
                          options.servers.value_or(DefaultServers(survey.servers.size())));
  });
}

}  // namespace hbase_client::inline tools
