// The functions of Godot's GDExtension C interface that the add-on calls.
#pragma once

#include <gdextension_interface.h>

namespace scree_godot {

struct GodotApi {
    GDExtensionInterfaceVariantNewCopy variant_new_copy;
    GDExtensionInterfaceVariantDestroy variant_destroy;
    GDExtensionInterfaceVariantConstruct variant_construct;
    GDExtensionInterfaceVariantCall variant_call;
    GDExtensionInterfaceVariantSet variant_set;
    GDExtensionInterfaceVariantGetType variant_get_type;
    GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor;
    GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc variant_get_ptr_internal_getter;
    GDExtensionInterfaceStringNewWithUtf8Chars string_new_with_utf8_chars;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
    GDExtensionInterfaceStringNameNewWithUtf8Chars string_name_new_with_utf8_chars;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedVector3ArrayOperatorIndex packed_vector3_array_operator_index;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
    GDExtensionInterfaceObjectSetInstance object_set_instance;
    GDExtensionInterfaceClassdbRegisterExtensionClass4 classdb_register_extension_class4;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;

    /// Looks up every function. Returns false if this Godot lacks one.
    bool load(GDExtensionInterfaceGetProcAddress get_proc_address) {
        bool complete = true;
        const auto find = [&]<class Function>(Function& function, const char* name) {
            function = reinterpret_cast<Function>(get_proc_address(name));
            complete = complete && function != nullptr;
        };
#define SCREE_FIND(name) find(name, #name)
        SCREE_FIND(variant_new_copy);
        SCREE_FIND(variant_destroy);
        SCREE_FIND(variant_construct);
        SCREE_FIND(variant_call);
        SCREE_FIND(variant_set);
        SCREE_FIND(variant_get_type);
        SCREE_FIND(variant_get_ptr_destructor);
        SCREE_FIND(get_variant_from_type_constructor);
        SCREE_FIND(variant_get_ptr_internal_getter);
        SCREE_FIND(string_new_with_utf8_chars);
        SCREE_FIND(string_to_utf8_chars);
        SCREE_FIND(string_name_new_with_utf8_chars);
        SCREE_FIND(packed_byte_array_operator_index);
        SCREE_FIND(packed_vector3_array_operator_index);
        SCREE_FIND(classdb_construct_object2);
        SCREE_FIND(object_set_instance);
        SCREE_FIND(classdb_register_extension_class4);
        SCREE_FIND(classdb_register_extension_class_method);
        SCREE_FIND(classdb_unregister_extension_class);
#undef SCREE_FIND
        return complete;
    }
};

/// Loaded once, when Godot opens the library.
inline GodotApi godot;

}  // namespace scree_godot
