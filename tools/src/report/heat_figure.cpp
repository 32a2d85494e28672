#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <keycodec/escape.h>
#include "report/markup.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

// The layout, in the picture's own units.
constexpr std::size_t kLeft = 128;
constexpr std::size_t kWidth = 384;
constexpr std::size_t kHeight = 240;
constexpr std::size_t kStripTop = kHeight + 12;
constexpr std::size_t kStripHeight = 40;
constexpr std::size_t kBottom = kStripTop + kStripHeight;
constexpr std::size_t kLabels = 8;
constexpr std::size_t kLabelBytes = 22;

constexpr const char* kPaper = "#f4f2ee";

/// Pale for no writes, yellow for an even share, and on through orange to dark red for all.
std::string Colour(double share, std::size_t bands) {
  constexpr std::array<std::array<double, 3>, 5> kRamp = {
      {{244, 242, 238}, {253, 219, 140}, {246, 147, 64}, {208, 52, 36}, {110, 12, 30}}};
  const double times_even = share * static_cast<double>(bands);
  const double place =
      times_even <= 1 ? times_even : 1 + 3 * std::log(times_even) / std::log(bands);
  const std::size_t step = std::min(static_cast<std::size_t>(place), kRamp.size() - 2);
  std::string colour = "rgb(";
  for (std::size_t i = 0; i < 3; ++i) {
    const double level =
        std::lerp(kRamp[step][i], kRamp[step + 1][i], place - static_cast<double>(step));
    colour += std::to_string(std::lround(level)) + (i < 2 ? "," : ")");
  }
  return colour;
}

struct Box {
  std::size_t left, top, right, bottom;
};

Markup Rectangle(const Box& box, const std::string& fill, const std::string& tip = "") {
  return Markup::Element("rect",
                         {{"x", std::to_string(box.left)},
                          {"y", std::to_string(box.top)},
                          {"width", std::to_string(box.right - box.left)},
                          {"height", std::to_string(box.bottom - box.top)},
                          {"fill", fill}},
                         {tip.empty() ? Markup() : Tag("title", "", {tip})});
}

Markup Label(std::size_t x, std::size_t y, const char* anchor, const Markup& text) {
  return Markup::Element(
      "text", {{"x", std::to_string(x)}, {"y", std::to_string(y)}, {"text-anchor", anchor}},
      {text});
}

/// The key's beginning, cut between two characters or escapes.
std::string ShortKey(std::string_view key) {
  if (keycodec::Escape(key).size() <= kLabelBytes) return keycodec::Escape(key);
  key = key.substr(0, kLabelBytes);
  while (keycodec::Escape(key).size() >= kLabelBytes) key.remove_suffix(1);
  return keycodec::Escape(key) + "…";
}

Markup WindowColumn(const HeatMap& map, std::size_t index) {
  const HeatMap::Window& window = map.windows[index];
  const std::size_t left = kLeft + index * kWidth / map.windows.size();
  const std::size_t right = kLeft + (index + 1) * kWidth / map.windows.size();
  const std::size_t bands = map.bands.size();
  const double writes = std::reduce(window.writes.begin(), window.writes.end());
  Markup column;
  for (std::size_t band = 0; band < bands; ++band) {
    if (window.writes[band] == 0) continue;
    const double share = window.writes[band] / writes;
    column += Rectangle({left, band * kHeight / bands, right, (band + 1) * kHeight / bands},
                        Colour(share, bands),
                        Percent(share) + " from " + keycodec::Quote(map.bands[band]));
  }
  const auto height = static_cast<std::size_t>(std::ceil(window.busiest * kStripHeight));
  return column += Rectangle({left, kBottom - height, right - 1, kBottom}, "#4f6d8f",
                             Percent(window.busiest));
}

Markup Axes(const HeatMap& map) {
  Markup labels;
  const std::size_t bands = map.bands.size();
  for (std::size_t band = 0; band < bands; band += (bands + kLabels - 1) / kLabels) {
    labels +=
        Label(kLeft - 6, band * kHeight / bands + 8, "end",
              Tag("tspan", "key",
                  {band == 0 && map.bands[0].empty() ? "(start)" : ShortKey(map.bands[band])}));
  }
  labels += Label(kLeft - 6, kStripTop + 17, "end", "busiest server's share");
  labels += Label(kLeft - 6, kStripTop + 30, "end", "0 to 100%");
  labels += Label(kLeft, kBottom + 15, "start",
                  map.timed ? TimeText(map.windows.front().start) : "first write");
  labels += Label(kLeft + kWidth / 2, kBottom + 15, "middle", "time →");
  return labels += Label(kLeft + kWidth, kBottom + 15, "end",
                         map.timed ? TimeText(map.windows.back().start) : "last write");
}

Markup Picture(const HeatMap& map) {
  Markup shapes = Rectangle({kLeft, 0, kLeft + kWidth, kHeight}, kPaper);
  shapes += Rectangle({kLeft, kStripTop, kLeft + kWidth, kBottom}, kPaper);
  for (std::size_t i = 0; i < map.windows.size(); ++i) shapes += WindowColumn(map, i);
  const std::string size = std::to_string(kLeft + kWidth) + " " + std::to_string(kBottom + 22);
  return Markup::Element(
      "svg",
      {{"viewBox", "0 0 " + size}, {"role", "img"}, {"aria-label", "Writes by key range and time"}},
      {shapes, Axes(map)});
}

}  // namespace

Markup HeatFigure(std::string_view title, const HeatMap& map) {
  double busiest = 0;
  for (const HeatMap::Window& window : map.windows) busiest += window.busiest;
  busiest /= static_cast<double>(map.windows.size());
  const Markup name = Tag("div", "", {Tag("b", "", {title}), Tag("code", "quiet", {map.codec})});
  const Markup figure = Tag("div", "figure",
                            {Tag("b", "", {Percent(busiest)}),
                             Tag("span", "quiet", {"on the busiest server, on average"})});
  return Tag("figure", "", {Tag("figcaption", "", {name, figure}), Picture(map)});
}

Markup HeatFigures(const Markup& figures) {
  return Tag("div", "maps", {figures}) +=
         Tag("p", "quiet",
             {"Stored keys run downwards, and each column is an equal number of writes. Yellow is "
              "an even share of them; dark red is all."});
}

}  // namespace hbase_client::internal::tools
