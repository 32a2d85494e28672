#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <hbase_client/heat_map.h>

namespace hbase_client::internal::tools {

/// A piece of HTML. Strings are escaped on conversion to Markup, so a key can't inject a tag.
class Markup {
 public:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

  Markup() = default;
  Markup(std::string_view text);
  Markup(const std::string& text) : Markup(std::string_view(text)) {}
  Markup(const char* text) : Markup(std::string_view(text)) {}

  static Markup Element(const char* name, Attributes attributes,
                        std::initializer_list<Markup> content = {});

  Markup& operator+=(const Markup& more);
  const std::string& html() const { return html_; }

 private:
  std::string html_;
};

/// An element with a class, or with none for "".
Markup Tag(const char* name, std::string_view css_class,
           std::initializer_list<Markup> content = {});

/// A whole document, with the reports' style sheet. It loads nothing and may run no script.
std::string Document(std::string_view title, const Markup& body);

/// A heat map with its axes and, below it, the busiest server's share in each window.
Markup HeatFigure(std::string_view title, const HeatMap& map);

/// Sets figures side by side, and says how to read them.
Markup HeatFigures(const Markup& figures);

}  // namespace hbase_client::internal::tools
