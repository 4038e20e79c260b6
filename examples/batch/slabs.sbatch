#!/usr/bin/env bash
# Each task of the array exports a slab 32 cells deep: sbatch --array=0-3 slabs.sbatch INPUT X0,Y0 X1,Y1
set -euo pipefail
z=$((SLURM_ARRAY_TASK_ID * 32))
scree convert "$1" "slab-$z.npy" --region="$2,$z,$3,$((z + 32))"
