// Module: c_api
// Scree's C API, in C99. Link the shared library scree::c. docs/c-api.md is the guide.
//
// Space    It is right-handed with y up. Lengths are in cells, and 60 ticks are a second. Cell (x, y, z)
//          fills [x, x + 1) on each axis. Strings and paths are UTF-8.
// Errors   A call that can fail returns a ScreeStatus, and scree_last_error() gives the message. A stale id,
//          a null pointer, an unknown enum value and a number that is not finite are errors like any other.
//          A pointer may be null only where a comment says so, or if it is to an array of no items. A call
//          that fails leaves its outputs alone.
// Ids      No id is given out twice, and 0 names nothing. Destroying an object also destroys all that was
//          created from it: a device's worlds, renderers and meshes, and their models and tickets.
// Descs    Start each description struct from its scree_default_*() function. The library keeps no pointer
//          into one.
// Tickets  Edits, queries, ticks and saves go into one queue for each world, take effect in the order of the
//          calls, and give a ticket at once. No call waits for the GPU unless its comment says so.
// Threads  Any thread may call any function. Calls that involve the same device take turns, so one that waits
//          holds the others back. Each thread has its own last error. A pointer into the library's memory
//          lasts as long as its comment says, so one thread's call can end another's pointer.
#pragma once

// C has no `using`, std::array or sized enums, and its constants are in capitals.
// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming)
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SCREE_BUILDING_C_LIBRARY)
#define SCREE_API __declspec(dllexport)
#elif defined(_WIN32)
#define SCREE_API __declspec(dllimport)
#elif defined(__GNUC__)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors ----

typedef int32_t ScreeStatus;
enum {
    SCREE_OK = 0,
    SCREE_PENDING = 1,              ///< Only from scree_ticket_poll: the work is not done yet.
    SCREE_ERROR_INVALID_INPUT = 2,  ///< An argument or a file's content is wrong, damaged or past a limit.
    SCREE_ERROR_INVALID_ID = 3,     ///< The id's object is gone, never existed, or is of another kind.
    SCREE_ERROR_UNSUPPORTED = 4,    ///< This build, or this machine, lacks something.
    SCREE_ERROR_FILE = 5,           ///< The system cannot read or write a file.
    SCREE_ERROR_LOCKED = 6,         ///< Another process is writing the file.
    SCREE_ERROR_OUT_OF_MEMORY = 7,  ///< Smaller work may still succeed.
    SCREE_ERROR_DEVICE = 8,         ///< The device has failed, and all that is on it is lost.
    SCREE_ERROR_INTERNAL = 9,       ///< A bug in Scree.
};

/// The message of this thread's last failed call, or "". It lasts until the thread's next failed call.
SCREE_API const char* scree_last_error(void);
/// The library's version, such as "0.1.0".
SCREE_API const char* scree_version(void);

// ---- Ids and geometry ----

typedef uint64_t ScreeDeviceId;
typedef uint64_t ScreeWorldId;
typedef uint64_t ScreeModelId;
typedef uint64_t ScreeRendererId;
typedef uint64_t ScreeMeshId;
typedef uint64_t ScreeTicketId;
// These three count within one world, and its saves keep them.
typedef uint64_t ScreeEmitterId;
typedef uint64_t ScreeBodyId;
typedef uint64_t ScreeCharacterId;

/// The player of a scene that has one, in events and as a character to chase.
#define SCREE_PLAYER_ID UINT64_MAX

typedef struct ScreeInt3 {
    int32_t x, y, z;
} ScreeInt3;

typedef struct ScreeVec3 {
    double x, y, z;
} ScreeVec3;

/// A rotation. One that is given to the library may have any length but 0.
typedef struct ScreeQuat {
    double x, y, z, w;
} ScreeQuat;

/// The cells from `min`, included, to `max`, excluded.
typedef struct ScreeBox {
    ScreeInt3 min, max;
} ScreeBox;

/// In sRGB.
typedef struct ScreeColor {
    uint8_t r, g, b;
} ScreeColor;

// ---- Tickets ----
// A call that changes a world takes null in place of its ticket, and the work happens all the same. It fails
// at once for wrong arguments. What goes wrong later, such as a lack of memory, is the ticket's error.
// The scree_ticket_get_*() functions below wait as scree_ticket_wait does, and then give the result. Its
// pointers last until the ticket is destroyed.

/// SCREE_PENDING while the work goes on; after that, SCREE_OK or the work's error. Never waits.
SCREE_API ScreeStatus scree_ticket_poll(ScreeTicketId ticket);
/// Waits for the work, and returns SCREE_OK or its error.
SCREE_API ScreeStatus scree_ticket_wait(ScreeTicketId ticket);
/// Frees the result. Work that is pending still happens.
SCREE_API ScreeStatus scree_ticket_destroy(ScreeTicketId ticket);

// ---- Devices ----

typedef struct ScreeDeviceDesc {
    uint32_t struct_size;  ///< In each description: set by its default function, and not to be changed.
    /// Part of a Vulkan device's name, or its index. Null, the default, picks the best.
    const char* name;
    uint64_t budget_bytes;  ///< The most device memory to allocate. 0, the default, is three quarters of it.
    /// Where compiled kernels are kept for the next run. By default the user's cache; "" is nowhere.
    const char* cache_folder;
} ScreeDeviceDesc;

typedef struct ScreeDeviceInfo {
    const char* name;  ///< It lasts as long as the device.
    bool software;     ///< Runs on the CPU, as lavapipe does.
    uint64_t budget_bytes;
    uint64_t allocated_bytes;
} ScreeDeviceInfo;

SCREE_API ScreeDeviceDesc scree_default_device_desc(void);
SCREE_API ScreeStatus scree_device_create(const ScreeDeviceDesc* desc, ScreeDeviceId* device);
/// Waits for the GPU. Call it before the program exits or unloads the library, since a device has threads.
SCREE_API ScreeStatus scree_device_destroy(ScreeDeviceId device);
SCREE_API ScreeStatus scree_device_get_info(ScreeDeviceId device, ScreeDeviceInfo* info);

// ---- Worlds ----

typedef struct ScreeWorldDesc {
    uint32_t struct_size;
    ScreeBox bounds;  ///< Its edges are walls. By default from the origin to (256, 128, 256).
    uint64_t seed;
    bool collapse;               ///< Whether what a change cuts off falls. True by default.
    const char* materials_toml;  ///< [[material]] and [[reaction]] tables as in a scene file, or null.
} ScreeWorldDesc;

typedef struct ScreeLoadDesc {
    uint32_t struct_size;
    /// A built-in scene's name, or the path of a scene file, a save, a model, a mesh, a scan or a function.
    const char* input;
    const char* const* overrides;  ///< Each "KEY=VALUE", as given to --set.
    size_t override_count;
    const ScreeBox* region;  ///< Cuts the world down to this box. May be null.
    bool room_to_play;       ///< Gives a bare model a margin and a floor.
} ScreeLoadDesc;

typedef struct ScreeWorldInfo {
    ScreeBox bounds;  ///< For an endless world, those of its window of live cells.
    uint64_t tick;    ///< The number of ticks that are known to have finished.
    uint64_t seed;
    bool endless;
} ScreeWorldInfo;

SCREE_API ScreeWorldDesc scree_default_world_desc(void);
SCREE_API ScreeLoadDesc scree_default_load_desc(void);
/// Creates a world of air.
SCREE_API ScreeStatus scree_world_create(ScreeDeviceId device, const ScreeWorldDesc* desc,
                                         ScreeWorldId* world);
/// Builds the world of anything that the program takes as INPUT. Waits for the disk and the GPU.
SCREE_API ScreeStatus scree_world_load(ScreeDeviceId device, const ScreeLoadDesc* desc, ScreeWorldId* world);
/// Resumes a save exactly, whatever the file's name. Waits for the disk and the GPU.
SCREE_API ScreeStatus scree_world_open(ScreeDeviceId device, const char* path, ScreeWorldId* world);
/// Saves the world as it is after the work queued so far. The file appears whole or not at all.
/// With no `ticket` it waits for the disk, so that a failure is not missed.
SCREE_API ScreeStatus scree_world_save(ScreeWorldId world, const char* path, ScreeTicketId* ticket);
/// Waits for saves that are under way, and drops other queued work.
SCREE_API ScreeStatus scree_world_destroy(ScreeWorldId world);

SCREE_API ScreeStatus scree_world_get_info(ScreeWorldId world, ScreeWorldInfo* info);
/// Gives the oldest line for the user from loading or from work in the background, or null if none is left.
/// It lasts until the next call for this world.
SCREE_API ScreeStatus scree_world_take_warning(ScreeWorldId world, const char** warning);
/// Switch it off while a world is built, so that what is carved in mid-air stays there.
SCREE_API ScreeStatus scree_world_set_collapse(ScreeWorldId world, bool collapse);
/// The wind carries gases. It is in cells a second, and at most 240 on each axis.
SCREE_API ScreeStatus scree_world_set_wind(ScreeWorldId world, ScreeVec3 wind);
/// Names the point, such as a game's camera, that an endless world's window follows.
SCREE_API ScreeStatus scree_world_follow(ScreeWorldId world, ScreeVec3 point);

// ---- Ticks ----

/// Queues ticks of everything: cells, bodies and characters. The result does not depend on how the ticks are
/// divided among calls. A slow device falls behind, so a game queues more only when its last ticket is done.
SCREE_API ScreeStatus scree_world_step(ScreeWorldId world, uint64_t ticks, ScreeTicketId* ticket);
/// Runs ticks until all is at rest, but at most `limit`, and waits for them.
SCREE_API ScreeStatus scree_world_run_until_rest(ScreeWorldId world, uint64_t limit, bool* at_rest);
/// Moves the queue, saves and an endless world's window on. A game calls it once a frame. It waits only if
/// many ticks are behind.
SCREE_API ScreeStatus scree_world_update(ScreeWorldId world);

// ---- Materials ----

/// A material's id in one world.
typedef uint8_t ScreeMaterial;
enum { SCREE_AIR = 0, SCREE_MATERIAL_COUNT = 256 };

/// Material m is in the set if bit m % 64 of words[m / 64] is 1. All zeros is the empty set.
typedef struct ScreeMaterialSet {
    uint64_t words[4];
} ScreeMaterialSet;

SCREE_API ScreeMaterialSet scree_material_set_all(void);
SCREE_API ScreeMaterialSet scree_material_set_with(ScreeMaterialSet set, ScreeMaterial material);
SCREE_API ScreeMaterialSet scree_material_set_without(ScreeMaterialSet set, ScreeMaterial material);
SCREE_API bool scree_material_set_contains(ScreeMaterialSet set, ScreeMaterial material);

/// Finds a material, such as "sand", by its name in any letter case.
SCREE_API ScreeStatus scree_world_find_material(ScreeWorldId world, const char* name,
                                                ScreeMaterial* material);
/// Gives null for an id that no material has. The name lasts as long as the world.
SCREE_API ScreeStatus scree_world_get_material_name(ScreeWorldId world, ScreeMaterial material,
                                                    const char** name);

// ---- Models ----

/// Cells for a stamp or a body: from a MagicaVoxel file, or else from an array.
typedef struct ScreeModelDesc {
    uint32_t struct_size;
    const char* vox_path;        ///< Its cells are stone, in the file's colors. Null for an array.
    const ScreeMaterial* cells;  ///< x runs fastest, then y, then z. Null for a file.
    ScreeInt3 size;              ///< Of `cells`.
} ScreeModelDesc;

SCREE_API ScreeModelDesc scree_default_model_desc(void);
SCREE_API ScreeStatus scree_model_create(ScreeWorldId world, const ScreeModelDesc* desc, ScreeModelId* model);
/// Bodies and queued stamps keep their cells.
SCREE_API ScreeStatus scree_model_destroy(ScreeModelId model);

// ---- Edits and emitters ----

typedef int32_t ScreeShapeKind;
enum { SCREE_SHAPE_SPHERE = 0, SCREE_SHAPE_BOX = 1 };

typedef int32_t ScreeEditMode;
enum {
    SCREE_EDIT_PLACE = 0,  ///< Cells become `material`.
    SCREE_EDIT_ERASE = 1,  ///< Cells become air.
    SCREE_EDIT_PAINT = 2,  ///< Cells other than air keep their material, and take the color; see `has_color`.
};

/// By default it places a sphere of stone, over any material. What lies outside the world is ignored.
typedef struct ScreeEditDesc {
    uint32_t struct_size;
    ScreeShapeKind shape;
    ScreeVec3 center;  ///< A sphere has the cells whose centers are at most `radius` from here.
    double radius;
    ScreeBox box;
    ScreeEditMode mode;
    ScreeMaterial material;
    bool has_color;  ///< If false, cells get their material's own.
    ScreeColor color;
    ScreeMaterialSet filter;  ///< Only cells of these materials change. To pour, make it air alone.
} ScreeEditDesc;

/// Blows a ragged crater, throws debris and lights what burns.
typedef struct ScreeExplosionDesc {
    uint32_t struct_size;
    ScreeVec3 center;
    double radius;            ///< Up to 256, and 12 by default. The crater takes about three quarters of it.
    ScreeMaterialSet filter;  ///< Cells of other materials withstand it. By default it has all.
} ScreeExplosionDesc;

/// Copies a model's cells into its world. The model's air overwrites nothing.
typedef struct ScreeStampDesc {
    uint32_t struct_size;
    ScreeModelId model;
    ScreeInt3 at;             ///< Where the low corner of the model's box lands, after turning.
    int32_t quarter_turns;    ///< About y, counterclockwise from above.
    ScreeMaterialSet filter;  ///< Only cells of these materials change. By default it has all.
} ScreeStampDesc;

/// The cells that an edit, an explosion or a stamp changed, by material. Air is not counted.
typedef struct ScreeEditReport {
    uint64_t removed[SCREE_MATERIAL_COUNT];
    uint64_t placed[SCREE_MATERIAL_COUNT];
    uint64_t painted;
} ScreeEditReport;

/// Repeats an edit before each tick t with start <= t < stop and t - start a multiple of `every`.
typedef struct ScreeEmitterDesc {
    uint32_t struct_size;
    ScreeEditDesc edit;
    uint64_t every;  ///< 1 by default. 0 fires once, at `start`.
    uint64_t start;
    uint64_t stop;  ///< By default UINT64_MAX, which is never.
} ScreeEmitterDesc;

SCREE_API ScreeEditDesc scree_default_edit_desc(void);
SCREE_API ScreeExplosionDesc scree_default_explosion_desc(void);
SCREE_API ScreeStampDesc scree_default_stamp_desc(void);
SCREE_API ScreeStatus scree_world_edit(ScreeWorldId world, const ScreeEditDesc* desc, ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_world_explode(ScreeWorldId world, const ScreeExplosionDesc* desc,
                                          ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_world_stamp(ScreeWorldId world, const ScreeStampDesc* desc,
                                        ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_edit_report(ScreeTicketId ticket, ScreeEditReport* report);

SCREE_API ScreeEmitterDesc scree_default_emitter_desc(void);
SCREE_API ScreeStatus scree_emitter_create(ScreeWorldId world, const ScreeEmitterDesc* desc,
                                           ScreeEmitterId* emitter);
/// It still fires in the ticks that are queued already.
SCREE_API ScreeStatus scree_emitter_destroy(ScreeWorldId world, ScreeEmitterId emitter);

// ---- Queries ----

typedef struct ScreeCells {
    ScreeBox box;
    const ScreeMaterial* materials;  ///< One for each cell of the box: x runs fastest, then y, then z.
    size_t count;
} ScreeCells;

/// Reads up to 2^27 cells of the grid, without bodies and flying cells. There is air outside the world.
SCREE_API ScreeStatus scree_world_read_cells(ScreeWorldId world, ScreeBox box, ScreeTicketId* ticket);
/// Reads the whole world as a .npy export has it: bodies, flying cells and smooth terrain become the cells
/// that they cover. Waits for the GPU.
SCREE_API ScreeStatus scree_world_export_cells(ScreeWorldId world, ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_cells(ScreeTicketId ticket, ScreeCells* cells);

/// The cells of the grid and those in flight, but not those of bodies.
typedef struct ScreeCounts {
    uint64_t materials[SCREE_MATERIAL_COUNT];  ///< That of air is 0.
    uint64_t total;
} ScreeCounts;

/// Counts the cells in `box`, or in the whole world if that is null.
SCREE_API ScreeStatus scree_world_count_cells(ScreeWorldId world, const ScreeBox* box, ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_counts(ScreeTicketId ticket, ScreeCounts* counts);

typedef struct ScreeRay {
    ScreeVec3 origin;
    ScreeVec3 direction;  ///< Of any length but 0.
    double max_distance;  ///< Above 0. It may be INFINITY.
} ScreeRay;

typedef struct ScreeRayHit {
    bool hit;  ///< If false, the other fields are 0.
    ScreeMaterial material;
    ScreeInt3 cell;
    ScreeInt3 normal;  ///< Of the face that the ray entered by; 0 if it began inside the cell.
    double distance;
    ScreeBodyId body;            ///< The body that was hit, or 0.
    ScreeCharacterId character;  ///< The character that was hit, or 0. Only a ray without a filter hits one.
} ScreeRayHit;

/// Finds each ray's first cell or body of a material in `filter`, or of any if that is null. Rays pass
/// through air and smooth terrain.
SCREE_API ScreeStatus scree_world_cast_rays(ScreeWorldId world, const ScreeRay* rays, size_t count,
                                            const ScreeMaterialSet* filter, ScreeTicketId* ticket);
/// Gives one for each ray, in their order.
SCREE_API ScreeStatus scree_ticket_get_ray_hits(ScreeTicketId ticket, const ScreeRayHit** hits,
                                                size_t* count);

/// Hashes all that a tick reads. Two worlds with equal hashes stay equal under equal calls.
SCREE_API ScreeStatus scree_world_hash_state(ScreeWorldId world, ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_hash(ScreeTicketId ticket, uint64_t* hash);

/// Triangles for a game's own physics engine.
typedef struct ScreeCollider {
    ScreeBox box;
    uint64_t hash;              ///< Changes when the triangles do.
    const ScreeVec3* vertices;  ///< Three for each triangle, in world space, counterclockwise from outside.
    size_t triangle_count;
} ScreeCollider;

/// Reads the surface of solid cells and settled powder, as one collider for each tile of 16^3 cells that
/// touches `box`. The world's sides and floor are solid. The box may have up to 2^25 cells.
SCREE_API ScreeStatus scree_world_read_colliders(ScreeWorldId world, ScreeBox box, ScreeTicketId* ticket);
/// Reads the smooth terrain in a box of up to 256^3 cells, as one collider. Boxes that do not overlap share
/// no triangle.
SCREE_API ScreeStatus scree_world_read_smooth_collider(ScreeWorldId world, ScreeBox box,
                                                       ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_colliders(ScreeTicketId ticket, const ScreeCollider** colliders,
                                                 size_t* count);

/// Finds the regions, 64 cells a side, whose cells or smooth terrain may have changed since the world was at
/// `tick`. The first call starts keeping track, so for any earlier tick it gives them all.
SCREE_API ScreeStatus scree_world_find_changed_regions(ScreeWorldId world, uint64_t tick,
                                                       ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_regions(ScreeTicketId ticket, const ScreeBox** regions, size_t* count);

// ---- Rigid bodies ----
// A change to a body or a character shows at once, and takes effect after the ticks that are already queued.

typedef struct ScreeBodyDesc {
    uint32_t struct_size;
    ScreeModelId model;  ///< Up to 256 cells a side.
    ScreeVec3 position;  ///< Of the center of the model's tight box. In rock, it moves to a free place.
    ScreeQuat rotation;
    ScreeVec3 linear_velocity;   ///< In cells a second.
    ScreeVec3 angular_velocity;  ///< In radians a second, about the world's axes.
    double density;              ///< In kg/m^3. 0, the default, takes it from the materials.
    bool kinematic;              ///< It keeps its velocities and pushes others, and nothing stops it.
} ScreeBodyDesc;

typedef struct ScreeBodyState {
    ScreeVec3 position;
    ScreeQuat rotation;
    ScreeVec3 linear_velocity;
    ScreeVec3 angular_velocity;
    double mass;  ///< In kg.
    bool asleep;
} ScreeBodyState;

SCREE_API ScreeBodyDesc scree_default_body_desc(void);
SCREE_API ScreeStatus scree_body_create(ScreeWorldId world, const ScreeBodyDesc* desc, ScreeBodyId* body);
SCREE_API ScreeStatus scree_body_destroy(ScreeWorldId world, ScreeBodyId body);
/// Lists all bodies, pieces that broke off included, oldest first. The list lasts until the next such call
/// for this world.
SCREE_API ScreeStatus scree_world_get_bodies(ScreeWorldId world, const ScreeBodyId** bodies, size_t* count);
SCREE_API ScreeStatus scree_body_get_state(ScreeWorldId world, ScreeBodyId body, ScreeBodyState* state);
/// Teleports the body, which pushes nothing on its way.
SCREE_API ScreeStatus scree_body_set_transform(ScreeWorldId world, ScreeBodyId body, ScreeVec3 position,
                                               ScreeQuat rotation);
SCREE_API ScreeStatus scree_body_set_velocity(ScreeWorldId world, ScreeBodyId body, ScreeVec3 linear,
                                              ScreeVec3 angular);
/// The force acts through the next tick, at a point in world space, or at the center of mass if that is null.
/// It is in kg cells/s^2: 1 kg weighs 78.48.
SCREE_API ScreeStatus scree_body_apply_force(ScreeWorldId world, ScreeBodyId body, ScreeVec3 force,
                                             const ScreeVec3* point);
/// Changes the velocity at once. The impulse is in kg cells/s, and `point` may be null as above.
SCREE_API ScreeStatus scree_body_apply_impulse(ScreeWorldId world, ScreeBodyId body, ScreeVec3 impulse,
                                               const ScreeVec3* point);

// ---- Characters ----

/// An upright cylinder that walks, and finds its own way. It stands until it is given an order.
typedef struct ScreeCharacterDesc {
    uint32_t struct_size;
    ScreeVec3 position;    ///< The point between its feet. In rock, it moves to a free place.
    double height;         ///< From 2 to 64, and 14 by default.
    double radius;         ///< From 0.5 to 16, and 2 by default.
    double speed;          ///< Up to 120 cells a second, and 32 by default.
    double step_height;    ///< The highest ledge that it walks onto; 3 by default.
    double jump_height;    ///< Up to 64, and 8 by default.
    const char* vox_path;  ///< Its figure. Null, the default, looks like the player.
} ScreeCharacterDesc;

typedef int32_t ScreePathStatus;
enum {
    SCREE_PATH_IDLE = 0,
    SCREE_PATH_SEARCHING = 1,
    SCREE_PATH_WALKING = 2,
    SCREE_PATH_ARRIVED = 3,
    SCREE_PATH_NO_WAY = 4,  ///< It waits, and goes on when the world opens one.
};

typedef struct ScreeCharacterState {
    ScreeVec3 position;
    ScreeVec3 velocity;
    double yaw;  ///< In radians: 0 is toward -z, and a quarter turn toward +x.
    ScreePathStatus path_status;
    bool on_ground;
    bool swimming;
} ScreeCharacterState;

/// Direct control of a character. All zeros stands still.
typedef struct ScreeSteering {
    double yaw;
    double forward;  ///< From -1 to 1, along `yaw`.
    double right;    ///< From -1 to 1.
    bool run;
    bool jump;  ///< In a liquid, swims up.
} ScreeSteering;

SCREE_API ScreeCharacterDesc scree_default_character_desc(void);
SCREE_API ScreeStatus scree_character_create(ScreeWorldId world, const ScreeCharacterDesc* desc,
                                             ScreeCharacterId* character);
SCREE_API ScreeStatus scree_character_destroy(ScreeWorldId world, ScreeCharacterId character);
/// Lists the characters, oldest first. The list lasts until the next such call for this world.
SCREE_API ScreeStatus scree_world_get_characters(ScreeWorldId world, const ScreeCharacterId** characters,
                                                 size_t* count);
SCREE_API ScreeStatus scree_character_get_state(ScreeWorldId world, ScreeCharacterId character,
                                                ScreeCharacterState* state);
SCREE_API ScreeStatus scree_character_set_position(ScreeWorldId world, ScreeCharacterId character,
                                                   ScreeVec3 position);
// Each of these three orders replaces the last, and holds until the next.
SCREE_API ScreeStatus scree_character_walk_to(ScreeWorldId world, ScreeCharacterId character, ScreeVec3 goal);
SCREE_API ScreeStatus scree_character_chase(ScreeWorldId world, ScreeCharacterId character,
                                            ScreeCharacterId target);
SCREE_API ScreeStatus scree_character_steer(ScreeWorldId world, ScreeCharacterId character,
                                            ScreeSteering steering);

// ---- Events ----
// Each event has the world's tick after the one in which it happened. Of `body` and `character`, one is 0.

/// The kinds of events to report. By default there are none, which costs nothing.
typedef struct ScreeEventDesc {
    uint32_t struct_size;
    bool reactions;
    bool contacts;
    bool pieces;
    bool splashes;
    bool touches;             ///< Those of characters. Sensors always report theirs.
    const ScreeBox* sensors;  ///< Up to 1,024, of up to 128 cells a side.
    size_t sensor_count;
} ScreeEventDesc;

/// The cells of one region, 64 cells a side, that a reaction or a decay has changed in one way.
typedef struct ScreeReactionEvent {
    uint64_t tick;
    ScreeMaterial before;
    ScreeMaterial after;
    uint32_t count;
    ScreeVec3 center;  ///< Their mean.
} ScreeReactionEvent;

/// The hardest blow that a body or a character has taken in a tick.
typedef struct ScreeContactEvent {
    uint64_t tick;
    ScreeBodyId body;
    ScreeCharacterId character;
    ScreeVec3 point;
    ScreeVec3 normal;  ///< The way that it was pushed.
    double impulse;    ///< In kg cells/s.
    double speed;
} ScreeContactEvent;

/// A body has broken off the world, or off another body.
typedef struct ScreePieceEvent {
    uint64_t tick;
    ScreeBodyId body;
    ScreeVec3 position;
    double mass;  ///< In kg.
} ScreePieceEvent;

/// A body or a character has fallen into a liquid.
typedef struct ScreeSplashEvent {
    uint64_t tick;
    ScreeBodyId body;
    ScreeCharacterId character;
    ScreeVec3 position;
    double speed;
} ScreeSplashEvent;

/// The materials, other than air, within a cell of a character or inside a sensor.
typedef struct ScreeTouchEvent {
    uint64_t tick;
    ScreeCharacterId character;  ///< 0 for a sensor.
    size_t sensor;               ///< Its index in ScreeEventDesc::sensors.
    ScreeMaterialSet materials;
} ScreeTouchEvent;

/// Each list has the oldest first.
typedef struct ScreeEvents {
    const ScreeReactionEvent* reactions;
    size_t reaction_count;
    const ScreeContactEvent* contacts;
    size_t contact_count;
    const ScreePieceEvent* pieces;
    size_t piece_count;
    const ScreeSplashEvent* splashes;
    size_t splash_count;
    const ScreeTouchEvent* touches;
    size_t touch_count;
    bool overflowed;  ///< A tick had over 2,048 of one kind, and some are missing.
} ScreeEvents;

SCREE_API ScreeEventDesc scree_default_event_desc(void);
/// Chooses what the ticks that are queued from now on report.
SCREE_API ScreeStatus scree_world_enable_events(ScreeWorldId world, const ScreeEventDesc* desc);
/// Gives the events of up to 600 ticks that have finished since the last call. The lists last until the next
/// call for this world.
SCREE_API ScreeStatus scree_world_take_events(ScreeWorldId world, ScreeEvents* events);

// ---- Pictures ----

/// From a game's camera matrix, `look_at` is the position plus the forward axis, and `up` is the up axis.
typedef struct ScreeCamera {
    ScreeVec3 position;
    ScreeVec3 look_at;
    ScreeVec3 up;
    double fov_degrees;          ///< Vertical.
    double orthographic_height;  ///< If above 0: no perspective, and the picture is this many cells high.
} ScreeCamera;

typedef struct ScreeRendererDesc {
    uint32_t struct_size;
    int32_t width;  ///< 1920 by 1080 by default.
    int32_t height;
    /// Rays are cast for this share of the width and height, from 0.1 to 1, and the picture is upscaled. It
    /// is 1 by default. With 0, real-time frames choose it to meet `target_ms` and the memory budget.
    double scale;
    double target_ms;  ///< The GPU time that a real-time frame should take. 0, the default, is no target.
} ScreeRendererDesc;

typedef int32_t ScreeDrawMode;
enum {
    /// The default. Queues a frame with temporal antialiasing, of the work that has reached the GPU.
    SCREE_DRAW_REAL_TIME = 0,
    SCREE_DRAW_STILL = 1,  ///< Waits for the world's queue and the GPU, and depends on no earlier frame.
    SCREE_DRAW_PATH_TRACED = 2,  ///< Like a still, with the path tracer.
};

typedef int32_t ScreeQuality;
enum {
    /// The default: medium, unless a real-time frame must go lower to meet its target.
    SCREE_QUALITY_AUTO = 0,
    SCREE_QUALITY_LOW = 1,  ///< No indirect light; glass and liquids are opaque.
    SCREE_QUALITY_MEDIUM = 2,
    SCREE_QUALITY_HIGH = 3,
};

typedef struct ScreeDrawDesc {
    uint32_t struct_size;
    const ScreeCamera* camera;  ///< Null, the default, stands for that of scree_world_get_camera.
    ScreeDrawMode mode;
    int32_t samples;  ///< For each pixel of a still or a path-traced picture; 16 by default.
    ScreeQuality quality;
    bool transparent;  ///< Leaves out the sky, and the floor or sea around the world.
    double exposure;   ///< In stops: each doubles the light.
    double hour;       ///< The time of day, from 0 to 24. Below 0, the default, it is the scene's.
    ScreeVec3 sun;     ///< Points at the sun, and overrides the hour, unless it is 0 as by default.
} ScreeDrawDesc;

/// Both arrays have the top row first, and no padding.
typedef struct ScreePicture {
    int32_t width;
    int32_t height;
    const uint8_t* rgba;  ///< Four bytes a pixel, in sRGB. Alpha is not premultiplied.
    int32_t depth_width;  ///< The picture's size times its scale, or 0 if depth was not asked for.
    int32_t depth_height;
    const float* depth;  ///< In cells along the camera's axis, and infinite for sky.
} ScreePicture;

/// At the origin, looking toward -z, with y up and a field of view of 60 degrees.
SCREE_API ScreeCamera scree_default_camera(void);
/// Gives the player's or the scene's camera. If there is none, it waits for the GPU, and frames the cells in
/// a picture whose width over height is `aspect`.
SCREE_API ScreeStatus scree_world_get_camera(ScreeWorldId world, double aspect, ScreeCamera* camera);

SCREE_API ScreeRendererDesc scree_default_renderer_desc(void);
SCREE_API ScreeDrawDesc scree_default_draw_desc(void);
SCREE_API ScreeStatus scree_renderer_create(ScreeDeviceId device, const ScreeRendererDesc* desc,
                                            ScreeRendererId* renderer);
/// Waits for its pictures that are being read.
SCREE_API ScreeStatus scree_renderer_destroy(ScreeRendererId renderer);
/// If the size is new, it waits for the pictures that are being read. Their tickets stay valid.
SCREE_API ScreeStatus scree_renderer_resize(ScreeRendererId renderer, int32_t width, int32_t height);
/// Draws a world of the same device, with its bodies and characters. The picture stays on the GPU.
SCREE_API ScreeStatus scree_renderer_draw(ScreeRendererId renderer, ScreeWorldId world,
                                          const ScreeDrawDesc* desc);
/// Queues a copy of the last picture to host memory. More may be drawn and read while it is pending.
SCREE_API ScreeStatus scree_renderer_read(ScreeRendererId renderer, bool with_depth, ScreeTicketId* ticket);
SCREE_API ScreeStatus scree_ticket_get_picture(ScreeTicketId ticket, ScreePicture* picture);
/// Writes pixels of 1, 3 or 4 bytes, with the top row first. Waits for the disk.
SCREE_API ScreeStatus scree_write_png(const char* path, const uint8_t* pixels, int32_t width, int32_t height,
                                      int32_t channels);

// ---- Meshes ----

typedef int32_t ScreeMeshMethod;
enum {
    SCREE_MESH_GREEDY = 0,  ///< The default: exposed faces, merged where they look alike.
    SCREE_MESH_CUBES = 1,   ///< One quad for each exposed face.
    SCREE_MESH_SMOOTH = 2,  ///< Marching cubes, with shared vertices and normals.
};

typedef struct ScreeMeshDesc {
    uint32_t struct_size;
    ScreeMeshMethod method;
    bool colors;       ///< True by default. Without them, greedy meshing merges faces of any color.
    bool inner_faces;  ///< Keeps the faces behind glass and liquids. True by default.
} ScreeMeshDesc;

typedef int32_t ScreeSampleType;
enum { SCREE_SAMPLE_FLOAT32 = 0, SCREE_SAMPLE_UINT8 = 1, SCREE_SAMPLE_INT16 = 2, SCREE_SAMPLE_UINT16 = 3 };

typedef struct ScreeMarchingCubesDesc {
    uint32_t struct_size;
    const void* samples;  ///< x runs fastest, then y, then z. A NaN is outside the surface.
    ScreeSampleType type;
    ScreeInt3 size;  ///< Each side is up to 16,384.
    /// Sample (x, y, z) lies at x * steps[0] + y * steps[1] + z * steps[2]. By default, the unit axes.
    ScreeVec3 steps[3];
    double level;  ///< Samples above it are inside.
    bool capped;   ///< Closes the surface where it meets the array's border. False by default.
} ScreeMarchingCubesDesc;

/// Its pointers last as long as the mesh.
typedef struct ScreeMeshData {
    ScreeVec3 origin;        ///< What `positions` are relative to. It is 0 unless the mesh lies very far out.
    const float* positions;  ///< x, y and z for each vertex.
    const float* normals;    ///< Likewise, of length 1 and pointing out. Null if the faces are flat.
    size_t vertex_count;
    const uint32_t* indices;   ///< Three for each triangle, counterclockwise from outside.
    const ScreeColor* colors;  ///< One for each triangle, or null.
    size_t triangle_count;
} ScreeMeshData;

SCREE_API ScreeMeshDesc scree_default_mesh_desc(void);
SCREE_API ScreeMarchingCubesDesc scree_default_marching_cubes_desc(void);
/// Meshes the cells, bodies, characters and smooth terrain. The mesh belongs to the device, and may outlive
/// the world. Waits for the GPU.
SCREE_API ScreeStatus scree_world_mesh(ScreeWorldId world, const ScreeMeshDesc* desc, ScreeMeshId* mesh);
/// Extracts an isosurface from an array. Waits for the GPU.
SCREE_API ScreeStatus scree_marching_cubes(ScreeDeviceId device, const ScreeMarchingCubesDesc* desc,
                                           ScreeMeshId* mesh);
SCREE_API ScreeStatus scree_mesh_get_data(ScreeMeshId mesh, ScreeMeshData* data);
/// Writes a .glb, .obj, .ply or .stl file, as the extension says. If the world was made from a scan, the file
/// is in millimeters, or meters in .glb. Waits for the disk.
SCREE_API ScreeStatus scree_mesh_write(ScreeMeshId mesh, const char* path);
SCREE_API ScreeStatus scree_mesh_destroy(ScreeMeshId mesh);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)
