float scene(vec3 p, float time) { return sdTorus(p - vec3(28, 20, 24), vec2(7, 2)); }
vec3 scene_color(vec3 p, float time) { return vec3(0.8, 0.2, 0.2); }
