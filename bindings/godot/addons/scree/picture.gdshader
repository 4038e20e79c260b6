// Puts Scree's last picture on the screen, with its depth. The picture was made a moment ago, from a camera that
// may have moved since. So each pixel follows its own ray through the picture's depths, and shows what it meets.
shader_type spatial;
render_mode depth_draw_always, cull_disabled, fog_disabled, ambient_light_disabled, specular_disabled;

uniform sampler2D colors : source_color, filter_nearest, repeat_disable;
// Along the picture's axis, in cells. Infinite for the sky.
uniform sampler2D depths : filter_nearest, repeat_disable;
// The least and the greatest of the depths that are finite.
uniform vec2 depth_range;
// The picture's space is in cells, and its camera looks along -z.
uniform mat4 picture_from_local;
// Half of the picture's width and height: at a depth of 1, or at every depth if it is orthographic.
uniform vec2 half_extent;
uniform bool orthographic;
uniform bool has_sky;

varying flat mat4 picture_from_view;

const float SKY = 1e7;
const vec3 NOTHING = vec3(-1.0);
const int MAX_STEPS = 24;
// The share of the light that the shadow of one of Godot's meshes takes away.
const float SHADOW_STRENGTH = 0.6;

vec2 uv_of(vec3 point) {
	return vec2(0.5, -0.5) * point.xy / (half_extent * (orthographic ? 1.0 : -point.z)) + 0.5;
}

float depth_at(vec2 uv) {
	return min(textureLod(depths, uv, 0.0).r, SKY);
}

// Filters bilinearly, with premultiplied alpha. A sampler would blend in the black of pixels that are clear.
// The sky takes no color from the surfaces next to it, which would leave their outline where they were.
vec4 color_at(vec2 uv, bool is_sky) {
	vec2 size = vec2(textureSize(colors, 0));
	vec2 position = uv * size - 0.5;
	vec4 sum = vec4(0.0);
	for (int i = 0; i < 4; i++) {
		vec2 texel = floor(position) + vec2(ivec2(i & 1, i >> 1));
		vec2 weights = 1.0 - abs(position - texel);
		vec4 color = textureLod(colors, (texel + 0.5) / size, 0.0);
		if (!is_sky || has_sky || depth_at((texel + 0.5) / size) == SKY) {
			sum += vec4(color.rgb, 1.0) * color.a * weights.x * weights.y;
		}
	}
	return sum;
}

// The point of a ray at a depth. The direction's z is -1.
vec3 at_depth(vec3 origin, vec3 direction, float depth) {
	return origin + direction * (depth + origin.z);
}

// Returns where the ray meets the picture, as its uv and its depth, or NOTHING.
vec3 trace(vec3 origin, vec3 direction) {
	float first = max(max(depth_range.x, -origin.z), 0.01);
	float last = orthographic ? max(first, depth_range.y) + 1.0 : SKY;
	vec2 first_uv = uv_of(at_depth(origin, direction, first));
	vec2 last_uv = uv_of(at_depth(origin, direction, last));
	// If the camera has only turned, the ray stays within one pixel of the picture.
	float pixels = length((last_uv - first_uv) * vec2(textureSize(depths, 0)));
	vec3 behind = vec3(last_uv, depth_at(last_uv));
	if (pixels < 0.5) {
		return behind;
	}
	int steps = min(int(pixels) + 1, MAX_STEPS);
	bool hidden = false;
	float previous = first;
	for (int i = 1; i <= steps; i++) {
		// Equal steps across the picture, which in perspective are equal steps of 1 / depth.
		float share = float(i) / float(steps);
		float depth = orthographic ? mix(first, last, share) : 1.0 / mix(1.0 / first, 1.0 / last, share);
		vec2 uv = mix(first_uv, last_uv, share);
		float surface = depth_at(uv);
		if (surface <= depth) {
			// The ray is behind a surface. It has hit it if the surface is also there where the ray has that depth.
			vec2 hit_uv = uv_of(at_depth(origin, direction, surface));
			float hit = depth_at(hit_uv);
			if (abs(hit - surface) <= 0.03 * surface + 1.0 || (hit >= previous && hit <= depth && hit < SKY)) {
				return vec3(hit_uv, hit);
			}
			hidden = true;
		} else if (!hidden) {
			behind = vec3(uv, surface);
		}
		previous = depth;
	}
	// The ray ends where the picture could not see. The background next to that place stands in.
	return hidden && behind.z == SKY && !has_sky ? NOTHING : behind;
}

void vertex() {
	POSITION = vec4(VERTEX.xy, 0.5, 1.0);
	picture_from_view = picture_from_local * inverse(MODELVIEW_MATRIX);
}

void fragment() {
	// Godot's depth is reversed: 1 is the near plane.
	vec2 screen = SCREEN_UV * 2.0 - 1.0;
	vec4 near_point = INV_PROJECTION_MATRIX * vec4(screen, 1.0, 1.0);
	vec3 view_origin = near_point.xyz / near_point.w;
	vec3 view_direction = PROJECTION_MATRIX[3][3] == 1.0 ? vec3(0.0, 0.0, -1.0) : normalize(view_origin);

	vec3 origin = (picture_from_view * vec4(view_origin, 1.0)).xyz;
	vec3 direction = mat3(picture_from_view) * view_direction;
	if (direction.z >= 0.0) {
		discard;
	}
	vec3 hit = trace(origin, direction / -direction.z);
	vec4 color = color_at(hit.xy, hit.z == SKY);
	if (hit == NOTHING || color.a < 0.004) {
		discard;
	}
	float along = max((hit.z + origin.z) / -direction.z, 0.0);
	vec3 view_point = view_origin + view_direction * along;
	vec4 clip = PROJECTION_MATRIX * vec4(view_point, 1.0);
	DEPTH = clamp((clip.z / clip.w - CLIP_SPACE_FAR) / (1.0 - CLIP_SPACE_FAR), 0.0, 1.0);
	ALBEDO = color.rgb / color.a;
	EMISSION = ALBEDO;
	ALPHA = color.a;
	LIGHT_VERTEX = view_point;
	NORMAL = -view_direction;
}

// Scree has lit the picture already. Godot's directional lights only take light away, where their shadows fall.
void light() {
	if (LIGHT_IS_DIRECTIONAL) {
		DIFFUSE_LIGHT = min(DIFFUSE_LIGHT, vec3(SHADOW_STRENGTH * (ATTENUATION - 1.0)));
	}
}
