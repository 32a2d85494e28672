// Keys in and out: the published vectors, other systems' formats, refusals and split points.

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <boost/algorithm/hex.hpp>

#include <keycodec/codec.h>
#include <keycodec/salt_draw.h>

#include "support.h"

namespace keycodec {
namespace {

using namespace std::literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Strings = std::vector<std::string>;

std::string Unhex(const std::string& hex) { return boost::algorithm::unhex(hex); }

Strings Split(const std::string& text, char separator) {
  Strings pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

DirectoryMap ReadVectorMap(std::uint32_t shards, const std::string& text) {
  std::vector<DirectoryMap::Entry> entries;
  for (const std::string& entry : Split(text, ',')) {
    const Strings items = Split(entry, ':');
    entries.push_back({Unhex(items.at(0)), static_cast<std::uint32_t>(std::stoul(items.at(1))),
                       static_cast<std::uint32_t>(std::stoul(items.at(2)))});
  }
  return {shards, entries};
}

void CheckSpecVector(const Strings& row) {
  const Codec codec = Codec::Parse(row.at(1));
  EXPECT_EQ(codec.spec(), row.at(2));
  EXPECT_EQ(codec.Marker().value_or("-"), row.at(3));
  if (codec.Marker()) {
    EXPECT_EQ(Codec::FromMarker(row.at(3)), codec);
  }
}

void CheckKeyVector(const Strings& row) {
  Codec codec = Codec::Parse(row.at(1));
  if (!codec.complete()) codec = codec.WithMap(ReadVectorMap(codec.buckets(), row.at(2)));
  const std::uint64_t draw = codec.kind() == Codec::Kind::kSalt ? std::stoull(row.at(2)) : 0;
  const std::string key = Unhex(row.at(3));
  if (row.at(4) == "refused") {
    EXPECT_THROW(codec.Encode(key, draw), Error);
    EXPECT_THROW(codec.CheckKey(key), Error);
    return;
  }
  EXPECT_NO_THROW(codec.CheckKey(key));
  EXPECT_EQ(codec.Encode(key, draw), Unhex(row.at(4)));
  EXPECT_EQ(codec.TryDecode(Unhex(row.at(4))), key);
}

void CheckDrawVector(const Strings& row) {
  EXPECT_EQ(SaltDraw(Unhex(row.at(1)), std::stoll(row.at(2))), std::stoull(row.at(3)));
}

void CheckSplitsVector(const Strings& row) {
  Strings points = Split(row.at(2), ',');
  std::ranges::transform(points, points.begin(), Unhex);
  EXPECT_EQ(Codec::Parse(row.at(1)).SplitPoints(), points);
}

// A failure here means that stored tables can no longer be read. Fix the code, not the file.
TEST(Vectors, FormatOneIsFrozen) {
  const std::map<std::string, void (*)(const Strings&)> checks{{"spec", CheckSpecVector},
                                                               {"key", CheckKeyVector},
                                                               {"draw", CheckDrawVector},
                                                               {"splits", CheckSplitsVector}};
  std::ifstream file(HBSALT_SOURCE_DIR "/docs/vectors.tsv");
  int checked = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    SCOPED_TRACE(line);
    const Strings row = Split(line, '\t');
    checks.at(row.at(0))(row);
    ++checked;
  }
  EXPECT_GT(checked, 250);
}

TEST(Encode, SaltCountsAndReverseMirrors) {
  const Codec salt = Codec::Parse("salt:4,prefix=letter,sep=-");
  EXPECT_EQ(salt.Encode("machine0001", 0), "a-machine0001");
  EXPECT_EQ(salt.Encode("machine0004", 3), "d-machine0004");
  EXPECT_EQ(salt.Encode("machine0005", 4), "a-machine0005");
  EXPECT_EQ(Codec::Parse("reverse").Encode("machine0001"), "1000enihcam");
}

TEST(Encode, HexPrefixesAreTheDigestsFirstDigits) {
  // The digests of "abc" in RFC 1321 and FIPS 180, and the check value of CRC-32.
  EXPECT_EQ(Codec::Parse("hash:65536,fn=md5,prefix=hex,sep=-").Encode("abc"), "9001-abc");
  EXPECT_EQ(Codec::Parse("hash:4096,fn=sha256,prefix=hex").Encode("abc"), "ba7abc");
  EXPECT_EQ(Codec::Parse("hash:65536,fn=crc32").Bucket("123456789"), 0xCBF43926 % 65536);
}

TEST(Encode, SequentialKeysFillEveryBucketEvenly) {
  const Codec codec = Codec::Hash(16);
  std::array<int, 16> rows{};
  for (int i = 0; i < 16000; ++i) ++rows.at(codec.Bucket("evt" + std::to_string(1000000 + i)));
  EXPECT_GT(std::ranges::min(rows), 880);
  EXPECT_LT(std::ranges::max(rows), 1120);
}

TEST(Encode, JoinsLongPiecesLikeShortOnes) {
  const std::string field(3000, 'f');
  EXPECT_EQ(Codec::Parse("hash:65536,delim=#,fields=1+3").Bucket(field + "#skipped#" + field),
            Codec::Hash(65536).Bucket(field + "#" + field));
}

TEST(Encode, RefusesKeysThatCannotBeStored) {
  const Codec hash = Codec::Hash(4);
  EXPECT_REFUSED(hash.Encode(""), "can't be empty");
  EXPECT_REFUSED(Codec().Bucket(""), "can't be empty");
  EXPECT_EQ(hash.Encode(std::string(32766, 'k')).size(), kMaxKeySize);
  EXPECT_REFUSED(hash.Encode(std::string(32767, 'k')), "at most 32766 bytes");
  EXPECT_EQ(Codec().Encode(std::string(32767, 'k')).size(), kMaxKeySize);
  EXPECT_REFUSED(Codec().Encode(std::string(32768, 'k')), "at most 32767 bytes");
  EXPECT_REFUSED(Codec::Parse("hash:4,delim=#,fields=1+3").Encode("a#b"),
                 "it has 2 fields, split at '#', and needs at least 3");
  EXPECT_REFUSED(Codec::Parse("reverse:bytes=2-8").Encode("a"), "1 byte and needs at least 8");
  EXPECT_REFUSED(Codec::Opentsdb().Encode("\0\0\1tim"sv), "needs at least 7");
  EXPECT_REFUSED(Codec::Opentsdb().Encode("\0\0\0timetags"sv), "metric id is zero");
}

TEST(Encode, LeavesTheCallersBytesAloneWhenItFails) {
  std::string buffer = "....";
  EXPECT_REFUSED(Codec::Hash(4).EncodeTo("four", buffer),
                 "holds 4 bytes, but the stored key has 5");
  EXPECT_EQ(buffer, "....");
  std::string key = "ab";
  EXPECT_THROW(Codec::Parse("reverse:bytes=1-3").EncodeInPlace(key), Error);
  EXPECT_EQ(key, "ab");
}

TEST(Decode, SaysWhyARowDoesNotFit) {
  EXPECT_REFUSED(Codec::Hbasewd(4).Decode("\x02"), "too short");
  EXPECT_REFUSED(Codec::Hbasewd(4).Decode("\x02h"), R"('h' belongs behind the prefix '\x03')");
  EXPECT_REFUSED(Codec::Parse("salt:4,prefix=letter,sep=-").Decode("e-k"), "no prefix 'e-'");
  EXPECT_REFUSED(Codec::Parse("salt:4,prefix=letter,sep=-").Decode("a_k"), "no prefix 'a_'");
  EXPECT_REFUSED(Codec::Parse("salt:256,prefix=hex").Decode("0Ak"), "no prefix '0A'");
  EXPECT_REFUSED(Codec::Parse("salt:100,prefix=dec").Decode("0ak"), "no prefix '0a'");
  EXPECT_REFUSED(Codec::Parse("reverse:bytes=1-3").Decode("ab"), "needs at least 3");
  EXPECT_REFUSED(Codec().Decode(std::string(32768, 'k')), "longer than 32767 bytes");
}

// These prefixes were made by Phoenix's, HBaseWD's and OpenTSDB's own classes.
TEST(Peers, PrefixesMatchByteForByte) {
  const std::array codecs{Codec::Phoenix(10), Codec::Phoenix(16), Codec::Hbasewd(10),
                          Codec::Hbasewd(16)};
  const std::map<std::string, std::string> prefixes{
      {"a", "08000800"},        {"\x80", "07010701"},        {"\xFF", "000e000e"},
      {"row-0001", "050b050b"}, {"hello world", "01030103"}, {Unhex("000e040517011a"), "0800f800"},
  };
  for (const auto& [key, hex] : prefixes) {
    for (std::size_t i = 0; i < codecs.size(); ++i) {
      EXPECT_EQ(codecs.at(i).Encode(key), Unhex(hex)[i] + key) << codecs.at(i).spec();
    }
  }
  EXPECT_EQ(Codec::Opentsdb().Bucket(Unhex("00000150e22700000001000002")), 9U);
  EXPECT_EQ(Codec::Opentsdb().Bucket(Unhex("000001ffffffff000001000002")), 9U);
}

TEST(Peers, NegativeHashesGiveRealBuckets) {
  EXPECT_EQ(Codec::Phoenix(3).Bucket(Unhex("9600f60013fe")), 2U);
  EXPECT_EQ(Codec::Phoenix(10).Bucket("user-101"), 9U);
  EXPECT_EQ(Codec::Phoenix(10).Bucket("\x80"), 7U);
}

TEST(Peers, ScansFindHbasewdsSmallestHashAtEveryBucketCount) {
  const std::string key = Unhex("000e040517011a");
  for (std::uint32_t buckets = 1; buckets <= 256; ++buckets) {
    const Codec codec = Codec::Hbasewd(buckets);
    const std::string stored = codec.Encode(key);
    EXPECT_EQ(stored[0], static_cast<char>(INT32_MIN % static_cast<std::int32_t>(buckets)));
    EXPECT_LT(codec.Bucket(key), buckets);
    EXPECT_EQ(codec.SplitPoints().size(), buckets - 1);
    const auto holds = [&](const StoredRange& range) { return range.keys.Contains(stored); };
    EXPECT_EQ(std::ranges::count_if(codec.Plan(RowRange::All()).ranges, holds), 1) << buckets;
  }
}

Codec BySize() {
  return Codec::Custom("size", 3,
                       [](std::string_view key) { return static_cast<std::uint32_t>(key.size()); });
}

TEST(Custom, UsesTheFunctionAndChecksItsAnswer) {
  EXPECT_EQ(BySize().Encode("zz"), "\x02zz");
  EXPECT_FALSE(BySize().Fits("\x01zz"));
  EXPECT_REFUSED(BySize().Encode("zzz"), "gave 3, but the buckets are 0 to 2");
}

TEST(Custom, ReadsButDoesNotWriteWithoutItsFunction) {
  const Codec named = Codec::FromMarker(*BySize().Marker());
  EXPECT_EQ(named, BySize());
  EXPECT_TRUE(BySize().complete());
  EXPECT_FALSE(named.complete());
  EXPECT_EQ(named.SplitPoints(), BySize().SplitPoints());
  EXPECT_REFUSED(named.Encode("z"), "function must be supplied");
  EXPECT_EQ(named.Decode("\x02zz"), "zz");
  EXPECT_REFUSED(named.Decode("\x03zz"), "no prefix");
  EXPECT_EQ(named.Plan(RowRange::Closed("z", "z")).ranges.size(), 3U);
}

TEST(SplitPoints, NoneWhereThereIsOneBucket) {
  for (const char* spec : {"none", "reverse", "hash:1", "directory:1"}) {
    EXPECT_THAT(Codec::Parse(spec).SplitPoints(), IsEmpty()) << spec;
  }
}

TEST(SplitPoints, CutTheStoredFormOfASample) {
  const Strings sample{"k1", "k2", "k3", "k4", "k5", "k6", "k7", "k8"};
  EXPECT_THAT(Codec::Reverse().SplitPoints(sample, 4), ElementsAre("3k", "5k", "7k"));
  EXPECT_THAT(Codec::Parse("salt:2,prefix=letter").SplitPoints(sample, 2), ElementsAre("bk2"));
  EXPECT_EQ(Codec().SplitPoints(sample, SIZE_MAX).size(), 7U);
  EXPECT_THAT(Codec().SplitPoints(Strings{"a", "a", "a", "b", "b", "b"}, 6), ElementsAre("b"));
  EXPECT_THAT(Codec().SplitPoints(Strings{}, 4), IsEmpty());
  EXPECT_REFUSED(Codec().SplitPoints(sample, 0), "at least 1");
}

}  // namespace
}  // namespace keycodec
