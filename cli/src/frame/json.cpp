#include "frame/json.h"

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <utility>

#include <boost/json/serialize.hpp>

namespace cli {
namespace {

void Print(std::ostream& out, const Json& json) {
  const char* separator = "";
  if (const JsonArray* array = json.if_array()) {
    out << '[';
    for (const Json& item : *array) Print(out << std::exchange(separator, ","), item);
    out << ']';
  } else if (const JsonObject* object = json.if_object()) {
    out << '{';
    for (const auto& member : *object)
      Print(out << std::exchange(separator, ",") << boost::json::serialize(member.key()) << ':',
            member.value());
    out << '}';
  } else if (const double* number = json.if_double()) {
    std::array<char, 32> digits{};
    std::to_chars(digits.begin(), digits.end(), *number);
    out << (std::isfinite(*number) ? digits.data() : "null");
  } else {
    out << json;
  }
}

}  // namespace

void PrintJson(std::ostream& out, const Json& json) {
  Print(out, json);
  out << '\n';
}

}  // namespace cli
