#!/usr/bin/env bash
# Splits a video and an export with GNU parallel, and as job arrays on a Slurm of one node that it starts on
# loopback. The joined results must equal the unsplit ones. It needs build/ built.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
cd "$work"
export PATH=$root/build:$PATH:/usr/sbin SLURM_CONF=$work/slurm.conf
film=(--seconds 2 --resolution 32x18 --preset low --antialias 1)
scene=$root/examples/tank.toml

same_as_whole() {
    for frame in whole/*.png; do cmp "$frame" "$1/$(basename "$frame")"; done
    /usr/bin/python3 -c '
import numpy, sys
joined = numpy.concatenate([numpy.load(f"{sys.argv[1]}/slab-{z}.npy") for z in (0, 32)])
sys.exit(not (joined.any() and numpy.array_equal(joined, numpy.load("whole/land.npy"))))' "$1"
    echo "$1 gives the same 60 frames and the same cells"
}

mkdir whole parallel slurm state spool
scree render "$scene" -o whole/film.png "${film[@]}"
scree convert valley whole/land.npy --region=0,0,0,64,256,64
if cmp -s whole/film-0000.png whole/film-0059.png; then exit 1; fi

parallel --will-cite scree render "$scene" -o parallel/film.png "${film[@]}" --frames {} ::: 0:30 30:60
# shellcheck disable=SC2016
parallel --will-cite scree convert valley 'parallel/slab-{}.npy' '--region=0,0,{},64,256,{= $_ += 32 =}' ::: 0 32
same_as_whole parallel

mungekey --create --keyfile munge.key
munged --foreground --force --key-file munge.key --socket "$work/munge" --pid-file munge.pid --seed-file munge.seed 2>munge.log &
cat >slurm.conf <<CONF
ClusterName=scree
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge
SlurmctldPort=16817
SlurmdPort=16818
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SlurmdParameters=config_overrides
NodeName=one NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=1
PartitionName=all Nodes=one Default=YES
CONF
for _ in {1..50}; do [[ -S munge ]] || sleep 0.1; done
slurmctld -D 2>slurmctld.log &
slurmd -D -N one 2>slurmd.log &
submit() { (cd slurm && timeout 300 sbatch --quiet --wait --array=0-1 "$@") || { tail -n 8 ./*.log slurm/*.out && exit 1; }; }
submit "$root/examples/batch/frames.sbatch" "$scene" film.png "${film[@]}"
submit "$root/examples/batch/slabs.sbatch" valley 0,0 64,256
same_as_whole slurm
