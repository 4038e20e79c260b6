// The first program in plain C: pours sand into a pond, counts the cells and draws them to pond.png.
#include <scree/scree_c.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(ScreeStatus status) {
    if (status == SCREE_OK) return;
    fprintf(stderr, "%s\n", scree_last_error());
    exit(EXIT_FAILURE);
}

static ScreeMaterial material_named(ScreeWorldId world, const char* name) {
    ScreeMaterial material = SCREE_AIR;
    check(scree_world_find_material(world, name, &material));
    return material;
}

static void fill(ScreeWorldId world, ScreeBox box, const char* material) {
    ScreeEditDesc edit = scree_default_edit_desc();
    edit.shape = SCREE_SHAPE_BOX;
    edit.box = box;
    edit.material = material_named(world, material);
    check(scree_world_edit(world, &edit, NULL));
}

static void pour(ScreeWorldId world) {
    // These calls only queue work. Waiting for a ticket waits for all that came before it, too.
    fill(world, (ScreeBox){{0, 0, 0}, {48, 8, 48}}, "grass");
    fill(world, (ScreeBox){{4, 2, 4}, {44, 8, 44}}, "air");
    fill(world, (ScreeBox){{4, 2, 4}, {44, 6, 44}}, "water");
    ScreeEditDesc sand = scree_default_edit_desc();
    sand.center = (ScreeVec3){24, 36, 24};
    sand.radius = 8;
    sand.material = material_named(world, "sand");
    check(scree_world_edit(world, &sand, NULL));
    check(scree_world_step(world, 120, NULL));

    ScreeTicketId ticket = 0;
    ScreeCounts counts;
    check(scree_world_count_cells(world, NULL, &ticket));
    check(scree_ticket_get_counts(ticket, &counts));
    check(scree_ticket_destroy(ticket));
    printf("%" PRIu64 " cells of sand, %" PRIu64 " of water\n", counts.materials[sand.material],
           counts.materials[material_named(world, "water")]);
}

static void draw(ScreeDeviceId device, ScreeWorldId world) {
    ScreeRendererDesc size = scree_default_renderer_desc();
    size.width = 480;
    size.height = 320;
    ScreeRendererId renderer = 0;
    check(scree_renderer_create(device, &size, &renderer));

    ScreeDrawDesc still = scree_default_draw_desc();
    still.mode = SCREE_DRAW_STILL;
    still.samples = 2;
    check(scree_renderer_draw(renderer, world, &still));

    ScreeTicketId ticket = 0;
    ScreePicture picture;
    check(scree_renderer_read(renderer, false, &ticket));
    check(scree_ticket_get_picture(ticket, &picture));
    check(scree_write_png("pond.png", picture.rgba, picture.width, picture.height, 4));
    puts("Wrote pond.png");
    check(scree_renderer_destroy(renderer));
}

int main(void) {
    const ScreeDeviceDesc best = scree_default_device_desc();
    ScreeDeviceId device = 0;
    check(scree_device_create(&best, &device));

    ScreeWorldDesc pond = scree_default_world_desc();
    pond.bounds.max = (ScreeInt3){48, 48, 48};
    ScreeWorldId world = 0;
    check(scree_world_create(device, &pond, &world));

    pour(world);
    draw(device, world);
    check(scree_device_destroy(device));  // And with it, the world.
    return EXIT_SUCCESS;
}
