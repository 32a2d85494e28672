#include "report/markup.h"

namespace hbase_client::internal::tools {
namespace {

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { margin: 0 auto; max-width: 1120px; padding: 28px; background: #faf9f7; color: #20242b;
       font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
code, .key { font-family: ui-monospace, "DejaVu Sans Mono", monospace; font-size: .92em }
h1 { margin: 0 0 6px; font-size: 26px; line-height: 1.25 }
h2 { margin: 30px 0 8px; font-size: 17px }
p { margin: 6px 0; max-width: 62em }
.quiet { color: #646b76; font-size: 13px }
.hot { color: #b4231c }
.cool { color: #17705a }
.maps { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
        gap: 18px; margin: 18px 0 8px }
figure { margin: 0; max-width: 640px; padding: 14px 16px 8px; background: #fff;
         border: 1px solid #e3e0da; border-radius: 10px }
figcaption { display: flex; justify-content: space-between; gap: 16px; margin-bottom: 10px }
figcaption b { display: block; font-size: 17px }
.figure { flex: none; text-align: right }
svg { display: block; width: 100%; fill: #646b76; font-size: 10px }
svg .key { font-size: 9px; white-space: pre }
svg rect { shape-rendering: crispEdges }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { color: #646b76; font-size: 13px; font-weight: 500; text-align: left }
th, td { padding: 5px 16px 5px 8px; border-bottom: 1px solid #e3e0da }
.chosen { background: #e6f3ee; font-weight: 600 }
.bar { display: inline-block; width: 180px; height: 10px; margin-right: 10px; background: #ebe8e2 }
.bar span { display: block; height: 100%; background: #4f6d8f }
</style>
)";

}  // namespace

Markup::Markup(std::string_view text) {
  for (const char c : text) {
    const bool special = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    html_ += special ? "&#" + std::to_string(c) + ";" : std::string(1, c);
  }
}

Markup Markup::Element(const char* name, Attributes attributes,
                       std::initializer_list<Markup> content) {
  Markup element;
  std::string& html = element.html_;
  html.append("<").append(name);
  for (const auto& [attribute, value] : attributes) {
    html.append(" ").append(attribute).append("=\"").append(Markup(value).html_).append("\"");
  }
  html += ">";
  for (const Markup& part : content) element += part;
  html.append("</").append(name).append(">");
  return element;
}

Markup& Markup::operator+=(const Markup& more) {
  html_ += more.html_;
  return *this;
}

Markup Tag(const char* name, std::string_view css_class, std::initializer_list<Markup> content) {
  if (css_class.empty()) return Markup::Element(name, {}, content);
  return Markup::Element(name, {{"class", std::string(css_class)}}, content);
}

std::string Document(std::string_view title, const Markup& body) {
  return kHead + Tag("title", "", {title}).html() + "\n" + Tag("body", "", {body}).html() +
         "\n</html>\n";
}

}  // namespace hbase_client::internal::tools
