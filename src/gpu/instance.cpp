#include "gpu/instance.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <span>

#include "core/try.h"

namespace scree::gpu {
namespace {

#ifdef __linux__
constexpr const char* kDriverRemedy =
    "install your GPU's Vulkan driver, or mesa-vulkan-drivers to run on the CPU";
#else
constexpr const char* kDriverRemedy = "install your GPU's Vulkan driver";
#endif

VKAPI_ATTR VkBool32 VKAPI_CALL pass_on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data,
                                               void* listener) {
    (*static_cast<std::function<void(std::string_view)>*>(listener))(data->pMessage);
    return VK_FALSE;
}

std::string missing_features(VkPhysicalDevice handle, const VkPhysicalDeviceLimits& limits) {
    VkPhysicalDeviceVulkan12Features newer{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer};
    vkGetPhysicalDeviceFeatures2(handle, &features);
    std::string missing = missing_limits(limits);
    for (const auto& [present, name] : {std::pair{newer.bufferDeviceAddress, "bufferDeviceAddress"},
                                        std::pair{newer.scalarBlockLayout, "scalarBlockLayout"},
                                        std::pair{features.features.shaderInt64, "shaderInt64"}}) {
        if (present == VK_FALSE) missing += (missing.empty() ? "" : ", ") + std::string(name);
    }
    return missing;
}

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice handle) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
    return families;
}

// Prefers a family that can also draw, which a window needs.
bool choose_queue_family(Adapter& adapter, float ns_per_timestamp, std::optional<uint32_t> only) {
    const std::vector<VkQueueFamilyProperties> families = queue_families(adapter.handle);
    for (const VkQueueFlags wanted :
         {VkQueueFlags{VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT}, VkQueueFlags{VK_QUEUE_COMPUTE_BIT}}) {
        for (uint32_t family = 0; family < families.size(); ++family) {
            if ((families[family].queueFlags & wanted) != wanted || only.value_or(family) != family) continue;
            adapter.queue_family = family;
            if (families[family].timestampValidBits > 0) adapter.ms_per_timestamp = ns_per_timestamp * 1e-6;
            adapter.async_family = choose_async_family(families, family);
            return true;
        }
    }
    return false;
}

Adapter inspect(VkPhysicalDevice handle, std::optional<uint32_t> queue_family = {}) {
    VkPhysicalDeviceProperties basics;
    vkGetPhysicalDeviceProperties(handle, &basics);
    Adapter adapter{.handle = handle, .type = basics.deviceType};
    adapter.info.name = basics.deviceName;
    adapter.info.software = basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    vkGetPhysicalDeviceMemoryProperties(handle, &adapter.heaps.properties);
    adapter.heaps.unified =
        adapter.info.software || basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    adapter.info.memory_bytes = device_memory_bytes(adapter.heaps);
    if (basics.apiVersion < VK_API_VERSION_1_2) {
        adapter.info.lacks = "Vulkan 1.2";
        return adapter;
    }

    VkPhysicalDeviceVulkan11Properties older{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties newer{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &older};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &newer};
    vkGetPhysicalDeviceProperties2(handle, &all);
    adapter.info.driver = fmt::format("{} {}", +newer.driverName, +newer.driverInfo);
    // Shaders index with 32-bit offsets, which some drivers take as signed.
    adapter.max_buffer_bytes = std::min<uint64_t>(older.maxMemoryAllocationSize, uint64_t{1} << 31);
    adapter.info.lacks = choose_queue_family(adapter, basics.limits.timestampPeriod, queue_family)
                             ? missing_features(handle, basics.limits)
                             : "a compute queue";
    return adapter;
}

bool is_listed(std::span<const VkExtensionProperties> extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const VkExtensionProperties& one) { return name == +one.extensionName; });
}

bool has_instance_extension(std::string_view name) {
    uint32_t count = 0;
    if (vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr) < 0) return false;
    std::vector<VkExtensionProperties> extensions(count);
    return vkEnumerateInstanceExtensionProperties(nullptr, &count, extensions.data()) >= 0 &&
           is_listed(extensions, name);
}

// The loader unloads the drivers with the last instance, and NVIDIA's fails to load after some dozens of
// times. So a program that keeps opening devices gets one instance that is never destroyed. Others leave
// nothing behind.
void keep_drivers_loaded() {
    constexpr uint64_t kInstancesBeforeKeeping = 4;
    static std::atomic<uint64_t> instances = 0;
    static VkInstance kept = VK_NULL_HANDLE;
    if (instances++ != kInstancesBeforeKeeping) return;
    const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    // If this fails, so will the caller's own, which tells why.
    static_cast<void>(vkCreateInstance(&info, nullptr, &kept));
}

// Without a surface, whether it can present at all.
bool presents(const Adapter& adapter, VkSurfaceKHR surface) {
    if (!has_extension(adapter.handle, VK_KHR_SWAPCHAIN_EXTENSION_NAME)) return false;
    if (surface == VK_NULL_HANDLE) return true;
    VkBool32 supported = VK_FALSE;
    const VkResult result =
        vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, adapter.queue_family, surface, &supported);
    return result == VK_SUCCESS && supported == VK_TRUE;
}

}  // namespace

bool has_extension(VkPhysicalDevice handle, std::string_view name) {
    uint32_t count = 0;
    if (vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, nullptr) < 0) return false;
    std::vector<VkExtensionProperties> extensions(count);
    return vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, extensions.data()) >= 0 &&
           is_listed(extensions, name);
}

std::string describe(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "the host is out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "the GPU is out of memory";
        case VK_ERROR_DEVICE_LOST:
            return "the GPU was lost";
        case VK_ERROR_INITIALIZATION_FAILED:
            return "the driver failed to start";
        case VK_ERROR_INCOMPATIBLE_DRIVER:
            return "there is no Vulkan driver";
        case VK_ERROR_LAYER_NOT_PRESENT:
            return "the validation layer is not installed";
        case VK_ERROR_EXTENSION_NOT_PRESENT:
            return "the driver lacks an extension that a window needs";
        default:
            return fmt::format("Vulkan error {}", static_cast<int>(result));
    }
}

Result<> check(VkResult result, std::string_view doing) {
    if (result == VK_SUCCESS) return {};
    const bool full = result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY;
    return fail(full ? ErrorCode::kOutOfMemory : ErrorCode::kDevice, "cannot {}: {}", doing,
                describe(result));
}

Result<Adapter> adapter_of(VkPhysicalDevice handle, uint32_t queue_family) {
    Adapter adapter = inspect(handle, queue_family);
    if (adapter.info.lacks.empty()) return adapter;
    return fail(ErrorCode::kUnsupported, "the Vulkan device '{}', with queue family {}, lacks {}",
                adapter.info.name, queue_family, adapter.info.lacks);
}

Result<> use_async_family(Adapter& adapter, uint32_t family) {
    const std::vector<VkQueueFamilyProperties> families = queue_families(adapter.handle);
    if (family >= families.size() || !can_be_async(families[family], families[adapter.queue_family])) {
        return fail(
            ErrorCode::kUnsupported,
            "the Vulkan device '{}' has no queue family {} with compute and timestamps, which the async "
            "queue needs",
            adapter.info.name, family);
    }
    adapter.async_family = family;
    return {};
}

std::optional<VkPhysicalDeviceMemoryBudgetPropertiesEXT> reported_budget(const Adapter& adapter) {
    // A query of the physical device needs the extension to be supported, but not enabled.
    if (!has_extension(adapter.handle, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) return std::nullopt;
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 memory{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, &budget};
    vkGetPhysicalDeviceMemoryProperties2(adapter.handle, &memory);
    return budget;
}

Result<std::unique_ptr<Instance>> Instance::create(const DeviceDesc& desc) {
    keep_drivers_loaded();
    auto instance = std::make_unique<Instance>();
    instance->on_message_ = desc.on_validation_message;
    std::vector<const char*> layers;
    std::vector<const char*> extensions;
    extensions.reserve(desc.window_extensions.size() + 2);
    for (const std::string& name : desc.window_extensions) extensions.push_back(name.c_str());
    if (instance->on_message_) {
        layers.push_back("VK_LAYER_KHRONOS_validation");
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    }
    // The loader hides drivers that are layered on another API, such as MoltenVK, unless they are asked for.
    VkInstanceCreateFlags flags = 0;
    if (has_instance_extension(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pEngineName = "Scree",
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = flags,
        .pApplicationInfo = &application,
        .enabledLayerCount = static_cast<uint32_t>(layers.size()),
        .ppEnabledLayerNames = layers.data(),
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    const VkResult result = vkCreateInstance(&info, nullptr, &instance->handle_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return fail(ErrorCode::kUnsupported, "no Vulkan device found; {}", kDriverRemedy);
    SCREE_TRY(check(result, "start Vulkan"));
    if (!instance->on_message_) return instance;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = pass_on_message,
        .pUserData = &instance->on_message_,
    };
    const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance->handle_, "vkCreateDebugUtilsMessengerEXT"));
    SCREE_TRY(check(create_messenger(instance->handle_, &messenger, nullptr, &instance->messenger_),
                    "listen to the validation layer"));
    return instance;
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(handle_, "vkDestroyDebugUtilsMessengerEXT"))(handle_, messenger_, nullptr);
    }
    if (handle_ != VK_NULL_HANDLE) vkDestroyInstance(handle_, nullptr);
}

Result<std::vector<Adapter>> Instance::adapters() const {
    std::array<VkPhysicalDevice, 64> handles{};
    auto count = static_cast<uint32_t>(handles.size());
    if (vkEnumeratePhysicalDevices(handle_, &count, handles.data()) < 0 || count == 0) {
        return fail(ErrorCode::kUnsupported, "no Vulkan device found; {}", kDriverRemedy);
    }
    std::vector<Adapter> found(count);
    std::ranges::transform(std::span(handles).first(count), found.begin(),
                           [](VkPhysicalDevice handle) { return inspect(handle); });
    return found;
}

Result<Adapter> Instance::choose(const DeviceDesc& desc, const SurfaceMaker& make_surface) const {
    SCREE_ASSIGN(std::vector<Adapter> all, adapters());
    if (desc.window_extensions.empty()) return choose_adapter(all, desc.name);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (make_surface) {
        SCREE_ASSIGN(surface, make_surface(handle_));
    }
    for (Adapter& adapter : all) adapter.presents = adapter.info.lacks.empty() && presents(adapter, surface);
    if (surface != VK_NULL_HANDLE) vkDestroySurfaceKHR(handle_, surface, nullptr);
    return choose_adapter(all, desc.name);
}

}  // namespace scree::gpu
