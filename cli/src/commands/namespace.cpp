#include "frame/call.h"
#include "shared/output.h"

namespace cli {
namespace {

int ListNamespaces(Call& call) {
  PrintNames(call, "namespaces", call.client().ListNamespaces());
  return kSuccess;
}

int CreateNamespace(Call& call) {
  call.client().CreateNamespace(call.argument(0));
  call.out() << "Created the namespace " << call.argument(0) << ".\n";
  return kSuccess;
}

int DropNamespace(Call& call) {
  call.client().DropNamespace(call.argument(0));
  call.out() << "Dropped the namespace " << call.argument(0) << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kNamespaceListCommand{
    .name = "namespace list",
    .summary = "List the namespaces",
    .flags = {kJsonFlag},
    .example = R"($ hbsalt namespace list
default
...)",
    .run = ListNamespaces,
};

extern const Command kNamespaceCreateCommand{
    .name = "namespace create",
    .arguments = "NAME",
    .summary = "Create a namespace, whose tables are named NAME:TABLE",
    .example = R"($ hbsalt namespace create sales
Created the namespace sales.)",
    .run = CreateNamespace,
};

extern const Command kNamespaceDropCommand{
    .name = "namespace drop",
    .arguments = "NAME",
    .summary = "Delete a namespace that holds no tables",
    .example = R"($ hbsalt namespace create scratch
Created the namespace scratch.
$ hbsalt namespace drop scratch
Dropped the namespace scratch.)",
    .run = DropNamespace,
};

}  // namespace cli
