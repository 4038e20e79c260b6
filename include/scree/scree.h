// Module: scene
// All of the library but the optional scree::app and the Vulkan handles.
#pragma once

#include <scree/camera_path.h>
#include <scree/engine.h>
#include <scree/engine_export.h>
#include <scree/export.h>
#include <scree/files.h>
#include <scree/function.h>
#include <scree/limits.h>
#include <scree/maze.h>
#include <scree/mesh_nodes.h>
#include <scree/mesh_tools.h>
#include <scree/mesher.h>
#include <scree/picture_files.h>
#include <scree/renderer.h>
#include <scree/replay.h>
#include <scree/scan_input.h>
#include <scree/scan_tools.h>
#include <scree/scan_view.h>
#include <scree/scene.h>
#include <scree/simulation.h>
#include <scree/terrain.h>
#include <scree/video.h>
#include <scree/vox_document.h>
#include <scree/voxelize.h>
#include <scree/world.h>
