// The library's entry point. It registers NativeWorld with Godot as the class ScreeNative. A method that
// fails returns its message as a String, which no method returns otherwise.
#include <exception>
#include <type_traits>

#include "native_world.h"

namespace scree_godot {
namespace {

constexpr const char* kClassName = "ScreeNative";
constexpr const char* kParentName = "RefCounted";

template <class T>
T argument(const GDExtensionConstVariantPtr* arguments, size_t index) {
    constexpr bool kIsText = std::is_same_v<T, std::string>;
    const Variant& value = *static_cast<const Variant*>(arguments[index]);
    if (value.type() != (kIsText ? GDEXTENSION_VARIANT_TYPE_STRING : kVariantType<T>)) {
        throw std::runtime_error("argument " + std::to_string(index + 1) + " has the wrong type");
    }
    if constexpr (kIsText) {
        return value.text();
    } else {
        return value.as<T>();
    }
}

template <class... Parameters>
Variant invoke(NativeWorld& world, Variant (NativeWorld::*method)(Parameters...),
               const GDExtensionConstVariantPtr* arguments, size_t count) {
    if (count != sizeof...(Parameters)) {
        throw std::runtime_error("expected " + std::to_string(sizeof...(Parameters)) + " arguments");
    }
    return [&]<size_t... Index>(std::index_sequence<Index...>) {
        return (world.*method)(argument<std::decay_t<Parameters>>(arguments, Index)...);
    }(std::index_sequence_for<Parameters...>{});
}

template <auto Method>
void call(void*, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* arguments,
          GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    error->error = GDEXTENSION_CALL_OK;
    Variant& returned = *static_cast<Variant*>(result);
    try {
        returned = invoke(*static_cast<NativeWorld*>(instance), Method, arguments, count);
    } catch (const std::exception& failure) {
        returned = failure.what();
    }
}

struct MethodEntry {
    const char* name;
    GDExtensionClassMethodCall function;
};

constexpr auto kMethods = std::to_array<MethodEntry>({
    {"load", call<&NativeWorld::load>},
    {"save", call<&NativeWorld::save>},
    {"update", call<&NativeWorld::update>},
    {"step", call<&NativeWorld::step>},
    {"edit_sphere", call<&NativeWorld::edit_sphere>},
    {"edit_box", call<&NativeWorld::edit_box>},
    {"explode", call<&NativeWorld::explode>},
    {"cast_ray", call<&NativeWorld::cast_ray>},
    {"count_cells", call<&NativeWorld::count_cells>},
    {"take_changed_regions", call<&NativeWorld::take_changed_regions>},
    {"read_colliders", call<&NativeWorld::read_colliders>},
    {"draw", call<&NativeWorld::draw>},
});

GDExtensionObjectPtr create_instance(void*, GDExtensionBool) {
    GDExtensionObjectPtr object = godot.classdb_construct_object2(Text::name(kParentName).get());
    godot.object_set_instance(object, Text::name(kClassName).get(), new NativeWorld);
    return object;
}

void free_instance(void*, GDExtensionClassInstancePtr instance) {
    delete static_cast<NativeWorld*>(instance);
}

void initialize(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    Text class_name = Text::name(kClassName);
    GDExtensionClassCreationInfo4 class_info{};
    class_info.is_exposed = 1;
    class_info.create_instance_func = create_instance;
    class_info.free_instance_func = free_instance;
    godot.classdb_register_extension_class4(library, class_name.get(), Text::name(kParentName).get(),
                                            &class_info);

    constexpr uint32_t kNilIsVariant = 1U << 17;  // Godot's PROPERTY_USAGE_NIL_IS_VARIANT.
    Text no_name = Text::name("");
    Text no_hint = Text::string("");
    GDExtensionPropertyInfo any_value{
        GDEXTENSION_VARIANT_TYPE_NIL, no_name.get(), no_name.get(), 0, no_hint.get(), kNilIsVariant};
    for (const MethodEntry& entry : kMethods) {
        Text name = Text::name(entry.name);
        GDExtensionClassMethodInfo method{};
        method.name = name.get();
        method.call_func = entry.function;
        // Godot calls such a method only with Variants, so it needs no second entry point for raw pointers.
        method.method_flags = GDEXTENSION_METHOD_FLAG_VARARG;
        method.has_return_value = 1;
        method.return_value_info = &any_value;
        godot.classdb_register_extension_class_method(library, class_name.get(), &method);
    }
}

void deinitialize(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    godot.classdb_unregister_extension_class(library, Text::name(kClassName).get());
}

}  // namespace
}  // namespace scree_godot

extern "C" [[gnu::visibility("default")]] GDExtensionBool scree_godot_init(
    GDExtensionInterfaceGetProcAddress get_proc_address, GDExtensionClassLibraryPtr library,
    GDExtensionInitialization* initialization) {
    if (!scree_godot::godot.load(get_proc_address)) return 0;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, scree_godot::initialize,
                       scree_godot::deinitialize};
    return 1;
}
