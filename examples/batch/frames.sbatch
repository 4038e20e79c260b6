#!/usr/bin/env bash
# Each task of the array draws 30 frames: sbatch --array=0-3 frames.sbatch INPUT OUT.png [OPTIONS]
set -euo pipefail
first=$((SLURM_ARRAY_TASK_ID * 30))
scree render "$1" -o "$2" "${@:3}" --frames "$first:$((first + 30))"
