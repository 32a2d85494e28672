#include "shared/key_input.h"

#include <random>

#include <keycodec/escape.h>
#include "text/line_reader.h"

namespace cli {
namespace {

constexpr std::int64_t kDefaultRegions = 16;
constexpr std::int64_t kMaxRegions = 10000;
constexpr std::size_t kSampleSize = 200000;

/// Visits the key on each line until `visit` returns false. A refused key's error names its line.
void ForEachKey(std::istream& in, const std::function<bool(std::string key)>& visit) {
  hbase_client::internal::tools::LineReader lines(in);
  try {
    while (const std::optional<std::string_view> line = lines.NextNonBlank()) {
      if (!visit(keycodec::Unescape(*line))) return;
    }
  } catch (const keycodec::Error& error) {
    throw UsageError("line " + std::to_string(lines.line()) + ": " + error.what());
  }
}

/// Returns all keys of a short file, or a uniform sample of a long one that is the same every run.
std::vector<std::string> ReadSample(std::istream& in, const keycodec::Codec& codec) {
  std::vector<std::string> sample;
  std::mt19937_64 random;  // NOLINT(bugprone-random-generator-seed)
  std::uint64_t seen = 0;
  hbase_client::internal::tools::ReadKeyFile(in, [&](std::string key) {
    codec.Bucket(key);  // Throws for a key that the codec refuses.
    if (++seen <= kSampleSize) {
      sample.push_back(std::move(key));
    } else if (const std::uint64_t place = random() % seen; place < kSampleSize) {
      sample[place] = std::move(key);
    }
  });
  if (sample.empty()) throw UsageError("the sample has no keys");
  return sample;
}

}  // namespace

void PrintMappedKeys(Call& call, const KeyMapping& mapping) {
  std::string text;
  for (const std::string& argument : call.arguments()) {
    text += keycodec::Escape(mapping(ParseBytes("key", argument))) + '\n';
  }
  call.out() << text;
  if (!call.arguments().empty()) return;
  ForEachKey(call.in(), [&](const std::string& key) {
    call.out() << keycodec::Escape(mapping(key)) << '\n';
    return call.out().good();
  });
}

std::vector<std::string> SplitPoints(Call& call, const keycodec::Codec& codec) {
  using Kind = keycodec::Codec::Kind;
  const std::optional<std::int64_t> regions = call.Number("regions", 1, kMaxRegions);
  if (!call.Has("sample")) {
    if (regions) throw UsageError("--regions goes with --sample");
    if (codec.kind() == Kind::kReverse) {
      call.Note("note: reverse has no split points of its own; --sample FILE gives it some");
    }
    return codec.SplitPoints();
  }
  if (codec.kind() != Kind::kReverse && codec.kind() != Kind::kNone) {
    throw UsageError("--sample is for reverse and none; " + codec.spec() + " has its own splits");
  }
  return codec.SplitPoints(ReadSample(call.OpenInput(*call.Text("sample")), codec),
                           regions.value_or(kDefaultRegions));
}

}  // namespace cli
