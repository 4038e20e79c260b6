#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

const char* scree_version() { return SCREE_VERSION; }

ScreeDeviceDesc scree_default_device_desc() { return {.struct_size = sizeof(ScreeDeviceDesc)}; }

ScreeStatus scree_device_create(const ScreeDeviceDesc* desc, ScreeDeviceId* device) {
    return guarded([&] {
        const ScreeDeviceDesc& given = description(desc);
        ScreeDeviceId& id = required(device, "device");
        const DeviceDesc wanted{
            .name = given.name != nullptr ? given.name : "",
            .budget_bytes = given.budget_bytes,
            .cache_folder = given.cache_folder != nullptr ? to_path(given.cache_folder, "cache_folder")
                                                          : user_cache_folder(),
        };
        id = Object::add_root(std::make_unique<DeviceObject>(value_of(Device::create(wanted))));
    });
}

ScreeStatus scree_device_destroy(ScreeDeviceId device) { return destroy<DeviceObject>(device); }

ScreeStatus scree_device_get_info(ScreeDeviceId device, ScreeDeviceInfo* info) {
    return with<DeviceObject>(device, [&](const DeviceObject& own) {
        required(info, "info") = {.name = own.device.info().name.c_str(),
                                  .software = own.device.info().software,
                                  .budget_bytes = own.device.budget_bytes(),
                                  .allocated_bytes = own.device.allocated_bytes()};
    });
}
