#include "frame/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <utility>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>

namespace cli {
namespace {

constexpr std::size_t kGap = 2;
/// A cell wider than this shifts only its own row, and does not widen the column.
constexpr std::size_t kWidestColumn = 60;

}  // namespace

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [separator](char byte) { return byte == separator; });
  std::erase(parts, "");
  return parts;
}

std::string Join(const std::vector<std::string>& parts, std::string_view separator) {
  return boost::algorithm::join(parts, separator);
}

std::string Bar(double share, std::size_t width) {
  constexpr std::array<std::string_view, 8> kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (std::isnan(share) || share <= 0) return "";
  const auto eighths =
      static_cast<std::size_t>(std::ceil(std::min(share, 1.0) * 8 * static_cast<double>(width)));
  std::string bar;
  for (std::size_t i = 0; i < eighths / 8; ++i) bar += "█";
  return bar += kEighths[eighths % 8];
}

std::size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

TextTable::TextTable(std::vector<Column> columns)
    : columns_(std::move(columns)), widths_(columns_.size()) {
  std::vector<std::string> titles;
  std::ranges::transform(columns_, std::back_inserter(titles), &Column::title);
  if (!std::ranges::all_of(titles, &std::string::empty)) Add(std::move(titles));
}

void TextTable::Print(std::ostream& out) {
  for (const std::vector<std::string>& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (const std::size_t width = Width(row[i]); width <= kWidestColumn) {
        widths_.at(i) = std::max(widths_.at(i), width);
      }
    }
  }
  std::string line;
  for (const std::vector<std::string>& row : rows_) {
    line.clear();
    std::size_t spaces = 0;  // Held back until text follows them, so that no line ends in padding.
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t padding = widths_[i] - std::min(widths_[i], Width(row[i]));
      const bool right = columns_[i].align == Align::kRight;
      if (right) spaces += padding;
      if (!row[i].empty()) line.append(std::exchange(spaces, 0), ' ').append(row[i]);
      spaces += kGap + (right ? 0 : padding);
    }
    out << line << '\n';
  }
  rows_.clear();
}

std::string WithoutHeaders(std::string text, std::string_view leads, char end) {
  for (const char lead : leads) {
    const std::string setting = lead + std::string("header=");
    for (std::size_t at = 0; (at = text.find(setting, at)) != std::string::npos;) {
      at += setting.size();
      text.replace(at, text.find(end, at) - at, "...");
    }
  }
  return text;
}

}  // namespace cli
