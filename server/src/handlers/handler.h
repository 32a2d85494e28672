#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hbase_client/serving.h>
#include "base/errors.h"
#include "base/names.h"
#include "handlers/reply_writer.h"
#include "handlers/session.h"

namespace hbase_client::internal::server {

/// What a call may change.
enum class Effect { kNone, kRows, kSchema };

/// One method of an API.
struct Handler {
  /// `function` takes the Session and the generated struct of the method's arguments, and returns a
  /// value that a ReplyWriter can write.
  template <typename Function>
  Handler(std::string_view name, Effect effect, Function function)
      : name(name), effect(effect), serve(Bind(+function)) {}

  std::string_view name;
  Effect effect;
  /// Reads the arguments, and runs the handler.
  std::function<void(const Handler&, Session&, TProtocol&, ReplyWriter&)> serve;

 private:
  template <typename Arguments>
  static std::string TableIn(const Arguments& arguments) {
    if constexpr (requires { arguments.table.qualifier; }) {
      return FromWireName(arguments.table);
    } else if constexpr (requires { arguments.table; }) {
      return arguments.table;
    } else if constexpr (requires { arguments.descriptor.name.qualifier; }) {
      return FromWireName(arguments.descriptor.name);
    } else {
      return "";
    }
  }

  template <typename Value, typename Arguments>
  static auto Bind(Value (*function)(Session&, Arguments&)) {
    return [function](const Handler& handler, Session& session, TProtocol& in, ReplyWriter& out) {
      auto& arguments = session.NewArguments<Arguments>();
      arguments.read(&in);
      try {
        session.Admit(handler.effect);
        if constexpr (std::is_void_v<Value>) {
          function(session, arguments);
          out.ReturnNothing();
        } else {
          out.Return(function(session, arguments));
        }
      } catch (...) {
        RethrowIn(handler.name, TableIn(arguments), "");
      }
    };
  }
};

/// The argument type for a method that ignores its arguments.
struct SkippedArguments {
  static void read(TProtocol* in) { in->skip(TType::T_STRUCT); }
};

/// What a handler throws for an id that no open scanner has.
struct NoSuchScanner : std::exception {
  const char* what() const noexcept override {
    return "Invalid scanner Id: it was never opened here, or is closed or has expired";
  }
};

/// One of HBase's two APIs.
struct Handlers {
  std::string_view name;
  std::vector<std::vector<Handler>> groups;
  /// Answers `method` with the exception that it declares for this failure.
  void (*fail)(std::string_view method, const Error& error, ReplyWriter& out);
};

const Handlers& Thrift1Handlers();
const Handlers& Thrift2Handlers();

/// The fields in which the methods of both APIs declare these exceptions.
inline constexpr std::int16_t kIoError = 1;
inline constexpr std::int16_t kIllegalArgument = 2;

wire::IoError ToIoError(const Error& error);

}  // namespace hbase_client::internal::server
