// What covers a column: its soil, and its turf.

const uint kStoneMaterial = 1, kSoilMaterial = 5;
const uint kRock = 0, kSilt = 3, kSandy = 4, kSiltLoam = 6;

uint cell_of(uint material, uint rgb) { return material | direct_color(rgb) << 8; }

// The random number of the nearest node of a finer Voronoi network, whose cells are patches of one soil and
// one grass.
uint patch_at(ivec2 at) {
    uint nearest_random = 0;
    int nearest = 1 << 30;
    UNROLL(i, 4) {
        ivec2 square = (at - 64 >> 7) + corner(i).xy;
        uint random = random_at(square, 41);
        int away = square_of(at - (square << 7) - 32 - ivec2(random & 63, random >> 6 & 63));
        if (away < nearest) nearest_random = mix32(random);
        nearest = min(nearest, away);
    }
    return nearest_random;
}

uint soil_for(Landform form, uint random) {
    if (form.rocky) return kRock;
    if (form.biome >= kCoast) return form.ground < -40 ? kSilt : kSandy;
    if (form.shore < 36 + form.jagged.x) return form.shore < 8 + form.jagged.y / 3 ? kSilt : kSiltLoam;
    // Four soils for each biome, a hexadecimal digit each. Poor drainage takes the lowest, which has most
    // clay.
    const uint kSoils[7] = uint[](0x7225, 0x7881, 0x7785, 0x2225, 0x4448, 0x7663, 0x7725);
    return kSoils[form.biome] >> 4 * min((form.facts >> 8 & 15) / 2 + (random >> 8 & 1), 3) & 15;
}

uint soil_rgb(uint soil) {
    const uint kColors[9] =
        uint[](0x888078, 0xa06040, 0x684830, 0x988868, 0xe0c890, 0x805438, 0x786048, 0x987850, 0xc89868);
    return kColors[soil];
}

uint turf_for(Landform form, uint random) {
    if (form.rocky || form.water != kNoWater || form.shore < 3 + form.jagged.y / 5) return 0;
    uint rule = (form.biome * 5 + (form.facts >> 4 & 15)) * 6 + (form.facts >> 8 & 15),
         kind = random % kKindsInRule;
    return Words(args.rules).at[(rule * kKindsInRule + kind) / 4] >> 8 * (kind & 3) & 255;
}

// Flowers come in drifts of one kind, and reeds along banks.
uint planted(uint code, Landform form, uint patch_random, uint random) {
    if (form.shore < 10 + form.jagged.x / 2 && (random & 3) != 0 && (patch_random >> 12 & 3) != 0)
        return kReedCode;
    uint flowers = form.biome == kGrassland ? 26 : form.biome == kSavanna ? 2 : 7;
    bool blooms = (random >> 8 & 1023) < (form.jagged.y > 1 ? flowers : 1) && turf_health(code) < 5;
    return blooms ? kFirstFlowerCode + (patch_random >> 16) % kFlowerKinds : code;
}

void cover(ivec2 at, Landform form, inout Column column) {
    uint patch_random = patch_at(at + form.jagged), random = random_at(at, 42);
    uint soil = soil_for(form, patch_random), code = turf_for(form, patch_random);
    bool red = form.biome == kDesert || form.biome == kSavanna || form.biome == kShrubland;
    column.rock = cell_of(kStoneMaterial, red ? 0xb88058u : form.biome == kMountains ? 0x787470u : 0x908878u);
    column.soil = soil == kRock ? 0 : cell_of(kSoilMaterial, soil_rgb(soil));
    column.top = column.soil;
    column.strata_depth = max(form.cliff + 8, form.biome == kMountains ? 12 : 0);
    if (code != 0) {
        uint variation = uint(form.jagged.x + int(random >> 28) / 3 + 300) / 7 % 3;
        column.top = kTurfMaterial | turf_color(turf_health(code), variation) << 8 |
                     planted(code, form, patch_random, random) << 24;
    }
    if (form.water == kNoWater && form.ground + 9 * form.jagged.x + 5 * form.jagged.y > 1500)
        column.top = cell_of(kSoilMaterial, 0xf0f0f8u);
    bool town =
        (form.facts >> 16 & 1) != 0 && form.water == kNoWater && form.cliff == 0 && form.biome < kTundra;
    column.facts = form.biome | form.facts & 0xff0u | soil << 12 | uint(town) << 16 | code << 20;
}
