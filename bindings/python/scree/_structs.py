"""The structs of scree_c.h, under their names there less "Scree". A test compares the layouts with the header's."""

from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int32,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

MATERIAL_COUNT = 256


def _struct(name: str, /, **fields: Any) -> Any:
    return type(name, (Structure,), {"_fields_": list(fields.items())})


def _desc(name: str, /, **fields: Any) -> Any:
    return _struct(name, struct_size=c_uint32, **fields)


Int3 = _struct("Int3", x=c_int32, y=c_int32, z=c_int32)
Vec3 = _struct("Vec3", x=c_double, y=c_double, z=c_double)
Quat = _struct("Quat", x=c_double, y=c_double, z=c_double, w=c_double)
Box = _struct("Box", min=Int3, max=Int3)
Color = _struct("Color", r=c_uint8, g=c_uint8, b=c_uint8)
MaterialSet = _struct("MaterialSet", words=c_uint64 * 4)

DeviceDesc = _desc("DeviceDesc", name=c_char_p, budget_bytes=c_uint64, cache_folder=c_char_p)
DeviceInfo = _struct("DeviceInfo", name=c_char_p, software=c_bool, budget_bytes=c_uint64, allocated_bytes=c_uint64)

WorldDesc = _desc("WorldDesc", bounds=Box, seed=c_uint64, collapse=c_bool, materials_toml=c_char_p)
LoadDesc = _desc("LoadDesc", input=c_char_p, overrides=POINTER(c_char_p), override_count=c_size_t,
                 region=POINTER(Box), room_to_play=c_bool)
WorldInfo = _struct("WorldInfo", bounds=Box, tick=c_uint64, seed=c_uint64, endless=c_bool)

ModelDesc = _desc("ModelDesc", vox_path=c_char_p, cells=c_void_p, size=Int3)
EditDesc = _desc("EditDesc", shape=c_int32, center=Vec3, radius=c_double, box=Box, mode=c_int32, material=c_uint8,
                 has_color=c_bool, color=Color, filter=MaterialSet)
ExplosionDesc = _desc("ExplosionDesc", center=Vec3, radius=c_double, filter=MaterialSet)
StampDesc = _desc("StampDesc", model=c_uint64, at=Int3, quarter_turns=c_int32, filter=MaterialSet)
EditReport = _struct("EditReport", removed=c_uint64 * MATERIAL_COUNT, placed=c_uint64 * MATERIAL_COUNT,
                     painted=c_uint64)
EmitterDesc = _desc("EmitterDesc", edit=EditDesc, every=c_uint64, start=c_uint64, stop=c_uint64)

Cells = _struct("Cells", box=Box, materials=c_void_p, count=c_size_t)
Counts = _struct("Counts", materials=c_uint64 * MATERIAL_COUNT, total=c_uint64)
Ray = _struct("Ray", origin=Vec3, direction=Vec3, max_distance=c_double)
RayHit = _struct("RayHit", hit=c_bool, material=c_uint8, cell=Int3, normal=Int3, distance=c_double, body=c_uint64,
                 character=c_uint64)

BodyDesc = _desc("BodyDesc", model=c_uint64, position=Vec3, rotation=Quat, linear_velocity=Vec3,
                 angular_velocity=Vec3, density=c_double, kinematic=c_bool)
BodyState = _struct("BodyState", position=Vec3, rotation=Quat, linear_velocity=Vec3, angular_velocity=Vec3,
                    mass=c_double, asleep=c_bool)
CharacterDesc = _desc("CharacterDesc", position=Vec3, height=c_double, radius=c_double, speed=c_double,
                      step_height=c_double, jump_height=c_double, vox_path=c_char_p)
CharacterState = _struct("CharacterState", position=Vec3, velocity=Vec3, yaw=c_double, path_status=c_int32,
                         on_ground=c_bool, swimming=c_bool)
Steering = _struct("Steering", yaw=c_double, forward=c_double, right=c_double, run=c_bool, jump=c_bool)

EventDesc = _desc("EventDesc", reactions=c_bool, contacts=c_bool, pieces=c_bool, splashes=c_bool, touches=c_bool,
                  sensors=POINTER(Box), sensor_count=c_size_t)
ReactionEvent = _struct("ReactionEvent", tick=c_uint64, before=c_uint8, after=c_uint8, count=c_uint32, center=Vec3)
ContactEvent = _struct("ContactEvent", tick=c_uint64, body=c_uint64, character=c_uint64, point=Vec3, normal=Vec3,
                       impulse=c_double, speed=c_double)
PieceEvent = _struct("PieceEvent", tick=c_uint64, body=c_uint64, position=Vec3, mass=c_double)
SplashEvent = _struct("SplashEvent", tick=c_uint64, body=c_uint64, character=c_uint64, position=Vec3, speed=c_double)
TouchEvent = _struct("TouchEvent", tick=c_uint64, character=c_uint64, sensor=c_size_t, materials=MaterialSet)
Events = _struct("Events", reactions=POINTER(ReactionEvent), reaction_count=c_size_t,
                 contacts=POINTER(ContactEvent), contact_count=c_size_t,
                 pieces=POINTER(PieceEvent), piece_count=c_size_t,
                 splashes=POINTER(SplashEvent), splash_count=c_size_t,
                 touches=POINTER(TouchEvent), touch_count=c_size_t, overflowed=c_bool)

Camera = _struct("Camera", position=Vec3, look_at=Vec3, up=Vec3, fov_degrees=c_double, orthographic_height=c_double)
RendererDesc = _desc("RendererDesc", width=c_int32, height=c_int32, scale=c_double, target_ms=c_double)
DrawDesc = _desc("DrawDesc", camera=POINTER(Camera), mode=c_int32, samples=c_int32, quality=c_int32,
                 transparent=c_bool, exposure=c_double, hour=c_double, sun=Vec3)
Picture = _struct("Picture", width=c_int32, height=c_int32, rgba=c_void_p, depth_width=c_int32, depth_height=c_int32,
                  depth=c_void_p)

MeshDesc = _desc("MeshDesc", method=c_int32, colors=c_bool, inner_faces=c_bool)
MarchingCubesDesc = _desc("MarchingCubesDesc", samples=c_void_p, type=c_int32, size=Int3, steps=Vec3 * 3,
                          level=c_double, capped=c_bool)
MeshData = _struct("MeshData", origin=Vec3, positions=c_void_p, normals=c_void_p, vertex_count=c_size_t,
                   indices=c_void_p, colors=c_void_p, triangle_count=c_size_t)
