#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>

#include <boost/json/value.hpp>

#include <keycodec/escape.h>

namespace cli {

using Json = boost::json::value;
using JsonArray = boost::json::array;
using JsonObject = boost::json::object;

/// A string of any bytes, with \xNN as everywhere in the program.
inline Json JsonBytes(std::string_view bytes) {
  return boost::json::string(keycodec::Escape(bytes));
}
inline Json TextOrNull(std::string_view text) { return text.empty() ? Json() : Json(text); }

/// An array of `convert(item)` for each of `items`.
template <typename Convert = std::identity>
JsonArray JsonList(const auto& items, const Convert& convert = {}) {
  JsonArray list;
  for (const auto& item : items) list.emplace_back(convert(item));
  return list;
}

/// Prints one line. A fraction reads 0.25, where Boost.JSON would write 2.5E-1.
void PrintJson(std::ostream& out, const Json& json);

}  // namespace cli
