#pragma once

#include <vector>

#include <hbase_client/schema.h>
#include <hbase_client/wire/thrift2_types.h>
#include <keycodec/codec.h>

namespace hbase_client::internal {

/// Throws unless a table with this codec can have these families, which exclude the marker.
void VerifyFamilies(const std::vector<wire::FamilyDescriptor>& families,
                    const keycodec::Codec& codec);

wire::FamilyDescriptor ToDescriptor(const Family& family);
Family FromDescriptor(const wire::FamilyDescriptor& descriptor);

/// These two throw kFamilyNotFound for a family to modify or remove that is not there.
void RemoveFamily(std::vector<wire::FamilyDescriptor>& families, std::string_view name);
void Alter(std::vector<wire::FamilyDescriptor>& families, const Alteration& alteration);

}  // namespace hbase_client::internal
