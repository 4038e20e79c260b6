// Trees, shrubs and boulders, as what they put into one column. Masks have a bit for each cell above its
// ground.

const int kTreePlotShift = 6, kCrownReach = 31;
const uint kWoodMaterial = 7, kLeafMaterial = 8;

uvec4 wood, leaves;
uint bark_rgb, leaf_rgb;

uvec4 bits_below(int level) {
    ivec4 count = clamp(level - ivec4(0, 32, 64, 96), 0, 32);
    return mix((uvec4(1) << (count & 31)) - 1, uvec4(~0u), equal(count, ivec4(32)));
}
uvec4 bits_from(int low, int high) { return bits_below(high) & ~bits_below(low); }

// Half the height of a lump at `from` its middle, or 0 beside it.
int lump(ivec2 from, int radius, int height) {
    return root_of(max(radius * radius - square_of(from), 0) * 16) * height / (radius * 4);
}

// Lumps of leaves on branches that spiral up the trunk. `rag` frays them.
void grow_crown(ivec2 from, int base, int fork, ivec2 spread, ivec2 size, uint random, int rag) {
    [[dont_unroll]] for (int i = 0; i < 8; ++i) {
        random = mix32(random + i);
        int turn = i * 3 & 7;
        ivec2 way = ivec2(0x75310135u >> 4 * turn & 15, 0x31013575u >> 4 * turn & 15) * 2 - 7;
        ivec2 middle = (way * spread.x * (9 - i) + (ivec2(random & 255, random >> 8 & 255) - 128)) / 63;
        int level = base + fork + size.y + spread.y * i / 7 + int(random >> 16 & 3);
        int radius = size.x - int(random >> 20 & 3), reach = lump(from - middle, radius + (rag & 1), size.y);
        if (reach > 0)
            leaves |= bits_from(level - reach * 2 / 3 - (rag >> 1 & 1), level + reach + (rag >> 2 & 1));

        int length = max(square_of(middle), 1), along = from.x * middle.x + from.y * middle.y,
            across = from.x * middle.y - from.y * middle.x;
        int bough = base + fork - 8 + (level - base - fork + 8) * max(along, 0) / length;
        if (i < 5 && along >= 0 && along <= length && across * across <= length)
            wood |= bits_from(bough - 2, bough + 2);
    }
}

void grow_pine(ivec2 from, int base, int height, int rag) {
    int away = root_of(square_of(from)) + (rag & 1);
    [[dont_unroll]] for (int tier = 0; tier < 7; ++tier) {
        int radius = (height / 5 + 2) * (7 - tier) / 7 + 1, level = base + height / 5 + height * tier / 8;
        if (away <= radius)
            leaves |=
                bits_from(level - away / 4, level + 1 + (radius - away) * (tier + 4) / 5 + (rag >> 1 & 1));
    }
}

void grow_palm(ivec2 from, int top) {
    ivec2 off = abs(from);
    int away = root_of(square_of(from)), level = top + 3 - (away - 6) * (away - 6) / 12;
    int aside = min(min(off.x, off.y), abs(off.x - off.y));
    if (away < 19 && aside <= min(away / 3, (20 - away) / 4))
        leaves |= bits_from(level - aside - 1 - away / 9, level - aside + 1);
}

void grow_cactus(ivec2 from, int base, int height, uint random) {
    if ((random & 1) != 0) from = from.yx;
    int arm = base + height / 3 + (from.x > 0 ? 0 : 4);
    if (square_of(from) <= 3) wood |= bits_from(base - 8, base + height - square_of(from) / 2);
    if (abs(from.y) <= 1 && abs(from.x) <= 6)
        wood |= bits_from(arm, arm + (abs(from.x) > 4 ? height / 3 + 2 : 2));
}

// In 256ths.
uint tree_chance(uint biome) {
    return biome < 4 ? 0xe8181c14u >> 8 * biome & 255 : 0x1c500c0au >> 8 * (biome - 4) & 255;
}

// `from` counts from the trunk, and `base` is the trunk's ground above this column's.
void grow_tree(ivec2 from, int base, Landform root, uint random, int rag) {
    uvec4 old_wood = wood, old_leaves = leaves;
    int height = 52 + int(random >> 8 & 31), girth = 5, trunk = height * 2 / 3;
    uint kind = random >> 16 & 15, bark = 0x604428u, leaf = 0x407828u + (random >> 20 & 3) * 0x0c0800u;
    ivec2 spread = ivec2(height / 5 + 1, height * 2 / 5), size = ivec2(13, 11);
    int fork = height / 3;
    if (root.biome == kDesert) {
        grow_cactus(from, base, height / 3, random);
        girth = -1;
        bark = 0x508048u;
    } else if (root.biome == kCoast) {
        grow_palm(from, base + trunk);
        girth = 1;
        bark = 0x987850u;
    } else if (root.biome >= kTundra || root.biome == kForest && kind < 3 + root.ground / 40) {
        grow_pine(from, base, height + 22, rag);
        girth = 2;
        leaf = 0x285830u + (random >> 20 & 1) * 0x080800u;
    } else {
        if (root.biome == kSavanna || root.biome == kShrubland) {
            // An acacia.
            fork = height * 3 / 5;
            trunk = fork;
            spread.y = 6;
            size.y = 4;
            girth = 2;
            leaf = 0x688030u;
        } else if (kind > 11) {
            // A birch.
            spread = ivec2(7, height / 2);
            size = ivec2(9, 11);
            girth = 2;
            bark = 0xd8d8c8u;
            leaf = kind == 15 ? 0xc0a030u : 0x78a038u;
        }
        grow_crown(from, base, fork, spread, size, random, rag);
    }
    if (square_of(from) <= girth) wood |= bits_from(base - 12, base + trunk);
    if (girth > 2 && square_of(from) <= 13) wood |= bits_from(base - 12, base + 1 + (rag & 3));
    if (wood != old_wood) bark_rgb = bark;
    if (leaves != old_leaves) leaf_rgb = leaf;
}

// One plot in 16 x 16 cells may have a shrub or a boulder. Returns the boulder's height here.
int grow_undergrowth(ivec2 at, Landform form, int rag) {
    uint random = random_at(at >> 4, 51), roll = random >> 24;
    ivec2 from = (at & 15) - 6 - ivec2(random & 3, random >> 2 & 3);
    int radius = 3 + int(random >> 4 & 3);
    uint shrubs = form.biome < 4 ? 0x18500802u >> 8 * form.biome & 255 : form.biome == kTundra ? 6 : 1;
    uint boulders = form.rocky || form.biome == kTundra || form.biome == kMountains ? 10
                    : form.shore < 24                                               ? 14
                                                                                    : 1;
    if (255 - roll < boulders)
        return min(lump(from, radius, radius), radius * 2 / 3 + (from.x + from.y + 16) / 4 - 4);
    int height = lump(from, radius + (rag & 1), radius + 2);
    if (roll < shrubs && height > 0 && !form.rocky && form.water == kNoWater) {
        if (leaves == uvec4(0))
            leaf_rgb = form.biome == kShrubland || form.biome == kDesert ? 0x687840u : 0x407030u;
        leaves |= bits_from(height > 3 ? 0 : 1, height + 1 + (rag >> 1 & 1));
        if (from == ivec2(0)) wood |= bits_below(3);
    }
    return 0;
}
