scree_embed_kernel_texts(scree render geometry/sdf/function_view geometry/sdf/function_sun geometry/sdf/function_occlusion geometry/sdf/function_rays)
