// What a function's source may hold, and the cells that it makes.
#include <gmock/gmock.h>
#include <scree/function.h>

#include "core/for_each.h"
#include "support/support.h"

namespace scree::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Source : public testing::Test {
protected:
    DistanceFunction compile(const std::string& source) {
        return must(DistanceFunction::compile(device_, source));
    }

    /// Expects the cells of `box` to be solid just where `solid` says of their centers, and some to be.
    static void expect_shape(const DistanceFunction& function, const Box& box, bool (*solid)(Vec3)) {
        const Model model = must(function.bake(box));
        int wrong = 0;
        for_each_in(box, [&](Int3 cell) {
            const Vec3 point = (to_vec3(cell) + Vec3{0.5, 0.5, 0.5}) * function.cell_size;
            if ((model.cells.at(cell) != Cell{}) != solid(point)) ++wrong;
        });
        EXPECT_EQ(wrong, 0);
        EXPECT_FALSE(model.cells.tight_box().empty());
    }

    Device device_ = make_device();
};

TEST_F(Source, MistakesGetTheUsersOwnLineAndNames) {
    const std::string good = "float scene(vec3 p, float time) { return p.y; }\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"float scene(vec3 p, float time) { return q; }", "f.glsl:1: 'q' : undeclared identifier"},
        {"/* two\r\nlines */\r\n#define A \\\r\n 1\r\nfloat f() { return A; }\r\nfloat g = f(2);\r\n" + good,
         "f.glsl:6: 'f' : no matching overloaded function"},
        {"\n\nfloat f() { return 1.0 }\n" + good, "f.glsl:3: syntax error"},
        {good + "\nfloat f() {\n", "f.glsl:3: syntax error"},
        {"\n#include \"other.glsl\"\n" + good, "f.glsl:2: "},
        {"\nfloat shape(vec3 p) { return p.y; }\n", "f.glsl:2: the file defines neither float scene("},
        {"(x) scene(vec3 p) { return p.y; }", "f.glsl:1: "},
        {"// Nothing.", "f.glsl:1: the file defines neither"},
        {"\nfloat scene(vec3 p) { return p.y; }",
         "f.glsl:2: 'scene' must be declared as float scene(vec3 p, float"},
        {good + "int scene_material(vec3 p, float t) { return 1; }",
         "f.glsl:2: 'scene_material' must be declared"},
        {"float map(vec3 p) {\nreturn texture(iChannel9, p.xz).x; }", "f.glsl:2: 'iChannel9' : undeclared"},
        {"float scene(vec3 p, float time) { return scene(p, time); }",
         "f.glsl: Linking compute stage: Recursion"},
        {std::string("\x89PNG\0\0", 6), "f.glsl: this is not a text file"},
        {good + std::string(kMaxFunctionBytes, ' '), "f.glsl: it is larger than 1"},
    };
    for (const auto& [source, message] : cases) {
        EXPECT_THAT(message_of(DistanceFunction::compile(device_, source, "f.glsl")), StartsWith(message));
    }
}

TEST_F(Source, PastedShaderKeepsItsOwnNamesAndLosesItsMainImage) {
    // Its sdBox is a ball and its smin a maximum, so the shape tells whose functions ran.
    DistanceFunction function = compile(
        "\xef\xbb\xbf#version 300 es\n"
        R"(precision highp float;
        uniform float iTime;
        out vec4 color;
        #define FUNCTION 0.
        struct Center { float corner; };
        float unset, corner = iTime / 8.;
        float sdBox(in vec3 p, vec3 b) { return length(p) - b.x; }
        float smin(float a, float b, float k) { return max(a, b); }
        float map(float a, float b) { return a + b; }
        vec3 paint(vec2 at) { return texture(iChannel0, at).rgb * fwidth(at.x); }
        vec2 map(const in vec3 p) {
            Center args = Center(corner);
            return vec2(map(smin(sdBox(p, vec3(args.corner)), p.y, 1.), unset + FUNCTION), -7.);
        }
        void mainImage(out vec4 c, in vec2 at) { if (at.x < 0.) discard; c.rgb = paint(gl_FragCoord.xy); })");
    EXPECT_EQ(function.cell_size, 1.0 / 32);
    function.time = 2;
    expect_shape(function, {{-9, -9, -9}, {9, 9, 9}}, [](Vec3 p) { return length(p) <= 0.25 && p.y <= 0; });
}

TEST_F(Source, TiesAreSolidAndNanIsAir) {
    const DistanceFunction function = compile(
        "float scene(vec3 p, float time) { return p.x < 0 ? uintBitsToFloat(0x7fc00000u) : p.y - 2.5; }");
    expect_shape(function, {{-3, -3, -3}, {5, 5, 5}}, [](Vec3 p) { return p.x > 0 && p.y <= 2.5; });
    EXPECT_EQ(must(function.extent()), std::nullopt);
}

TEST_F(Source, ColorsAndMaterialsReachTheCells) {
    DistanceFunction function = compile(R"(
        float scene(vec3 p, float time) { return sdBox(p - vec3(300, -20, 7), vec3(4, 1, 1)); }
        vec3 scene_color(vec3 p, float time) { return vec3(p.x > 300 ? 9 : -9, 0, 1); }
        uint scene_material(vec3 p, float time) { return uint[](SAND, FIRE, 0, 200, 70000)[int(p.x) % 5]; })");
    const Box solid{{296, -21, 6}, {304, -19, 8}};
    const Box extent = must(function.extent()).value();
    EXPECT_EQ(unite(extent, solid), extent);
    EXPECT_LT(extent.size().x, 20);

    const Model model = must(function.bake(extent));
    EXPECT_EQ(model.cells.tight_box(), solid);
    EXPECT_EQ(model.cells.at({300, -20, 7}), Cell::of(kSand, kDirectColor | 31 << 10 | 31));
    EXPECT_EQ(model.cells.at({296, -20, 7}), Cell::of(kFire, kDirectColor | 31));
    for (const int x : {297, 298, 299}) EXPECT_EQ(model.cells.at({x, -20, 7}).material(), kStone);

    function.material = kIce;
    function.color = Rgb{0, 255, 0};
    EXPECT_EQ(must(function.bake(solid)).cells.at(solid.min), Cell::of(kIce, kDirectColor | 31 << 5));
    function.cell_size = 0;
    EXPECT_THAT(message_of(function.bake(solid)), HasSubstr("cell_size"));
}

TEST_F(Source, PreludeGivesKnownValues) {
    const std::vector<std::pair<std::string, std::string>> facts{
        {"sdSphere(vec3(3, 4, 0), 2)", "3"},
        {"sdPlane(vec3(1, 5, 1), vec3(0, 2, 0), -1)", "4"},
        {"sdBox(vec3(4, -6, 0), vec3(1, 2, 3))", "5"},
        {"sdBox(vec3(0), vec3(3, 2, 3))", "-2"},
        {"sdRoundBox(vec3(4, 5, 0), vec3(2), 1)", "4"},
        {"sdTorus(vec3(0, 4, 3), vec2(6, 1))", "4"},
        {"sdOctahedron(vec3(1), 3)", "0"},
        {"sdCylinder(vec3(0, 7, 5), 2, 3)", "5"},
        {"sdCapsule(vec3(3, 6, 0), vec3(0), vec3(0, 2, 0), 1)", "4"},
        {"sdCone(vec3(0, 0, 8), 3, 4)", "4"},
        {"opSmoothUnion(1, 1, 4) + smin(1, 9, 4) + smin(1, 2, 0)", "2"},
        {"opSmoothIntersection(1, 1, 4) + opIntersection(1, 2) + opUnion(1, 2)", "5"},
        {"opSmoothSubtraction(-1, 1, 4) + opSubtraction(-3, -1)", "5"},
        {"opShell(-3, 2)", "2"},
        {"translate(vec3(3), vec3(1, 2, 3))", "vec3(2, 1, 0)"},
        {"rotateY(vec3(0, 0, -1), PI / 2)", "vec3(1, 0, 0)"},
        {"rotateX(vec3(0, 0, 1), PI / 2) + rotateZ(vec3(0, 2, 0), PI / 2)", "vec3(2, 1, 0)"},
        {"opRepeat(vec3(-19, 33, 14), vec3(10, 0, 10))", "vec3(1, 33, 4)"},
        {"opRepeatLimited(vec3(31), vec3(10), vec3(1, 3, 0))", "vec3(21, 1, 31)"},
        {"opRepeatAround(vec3(0, 1, 5), 4)", "vec3(5, 1, 0)"},
        {"noise(vec3(2, -3, 4))", "hash(vec3(2.5, -2.5, 4.5)) * 2 - 1"},
        {"noise(vec2(1.3, 2.7))", "noise(vec3(1.3, 2.7, 0))"},
        {"vec2(fbm(p, 1), fbm(p.xy, 1)) * 2", "vec2(noise(p), noise(p.xy))"},
    };
    // Cell x is solid if fact x holds.
    std::string source = "float scene(vec3 p, float time) {\n";
    for (size_t i = 0; i < facts.size(); ++i) {
        source += "if (int(p.x) == " + std::to_string(i) + ") return distance(" + facts[i].first + ", " +
                  facts[i].second + ") - 1e-3;\n";
    }
    const Model model = must(compile(source + "return 1; }").bake({{}, {32, 1, 1}}));
    for (int i = 0; i < std::ssize(facts); ++i)
        EXPECT_NE(model.cells.at({i, 0, 0}), Cell{}) << facts[i].first;
}

}  // namespace
}  // namespace scree::test
