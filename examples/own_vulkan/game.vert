#version 460
// The first triangle covers the window, to show Scree's picture. The second is the game's own.
layout(location = 0) out vec4 own;  // Its color, and its depth in cells. 0 for the first.

// The game's camera is at (32, 16, 90), looks along -z, and sees 60 degrees of a square window.
const vec3 kCorners[3] = vec3[](vec3(8, 8, 60), vec3(56, 8, 20), vec3(32, 36, 40));

void main() {
    int corner = gl_VertexIndex % 3;
    vec3 seen = kCorners[corner] - vec3(32, 16, 90);
    own = vec4(1, 0.1, 1, -seen.z);
    gl_Position = vec4(vec2(seen.x, -seen.y) / tan(radians(30)), 0, -seen.z);
    if (gl_VertexIndex >= 3) return;
    own = vec4(0);
    gl_Position = vec4((corner & 1) * 4 - 1, (corner & 2) * 2 - 1, 0, 1);
}
