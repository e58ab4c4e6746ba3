# Stands between the launcher and one rank's JVM. JavaJob passes it to bash -c, without the comments.

rank=${OMPI_COMM_WORLD_RANK:-$PMI_RANK}
export PANAMPI_RANK=$rank

# Launchers read words such as ":" and "--mca" even after the program's name, so each word arrives as "=WORD", or as
# "RANK=WORD" if it is for one rank. A bare "rank" stands for the rank's number.
command=()
for word; do
    case $word in =* | "$rank"=*) command+=("${word#*=}") ;; rank) command+=("$rank") ;; esac
done

# The descriptor on which standard input has come around Hydra: see HydraLauncher.
if [[ -n $PANAMPI_INPUT ]]; then
    ((rank > 0)) || exec <&$PANAMPI_INPUT
    exec {PANAMPI_INPUT}<&-
    unset PANAMPI_INPUT
fi

# Hydra gives the other ranks an input that never ends.
[[ -z $PMI_FD ]] || ((rank == 0)) || exec </dev/null

# A launcher that ends the job signals the whole process group. Outlive the JVM, so that its shutdown hooks can finish.
ending=
trap ending=yes INT HUP
trap ending=TERM TERM
trap : USR1 USR2 PIPE

# Bash's own "Killed" names no rank, so only the JVM keeps standard error.
exec {errors}>&2 2>/dev/null
if [[ $1 == tag ]]; then
    # The launchers' own tags mark each write, and Java's printf makes several writes of one line.
    tag() {
        trap '' TERM INT HUP
        while IFS= read -r line || [[ -n $line ]]; do printf '[%s] %s\n' "$rank" "$line"; done
    }
    set -o pipefail
    { "${command[@]}" 2>&1 >&$output | tag >&$errors; } {output}>&1 | tag
else
    "${command[@]}" 2>&$errors {errors}>&-
fi
status=$?

if [[ -z $ending ]] && ((status > 128 && status < 160)); then
    echo "panampi: rank $rank on $HOSTNAME was killed by SIG$(kill -l $status) (status $status)" >&$errors
fi

# The launcher kills every rank once one has gone, so stay while the others' hooks run. A second signal ends this.
if [[ $ending == TERM ]]; then
    env -u PANAMPI_RANK sleep 3
fi

# Left alone, Hydra would wait for ever for a rank that failed before MPI_Init, and after it would print a banner and
# mix this status with those of the ranks it kills. A rank that has finalized has no connection left to write to.
if [[ -n $PMI_FD ]] && ((status != 0)); then
    # An abort discards the output that Hydra has not read yet. "read -t 0" only looks.
    for pipe in /proc/$$/fd/{1,$errors}; do
        for _ in {1..200}; do
            [[ -p $pipe ]] && read -t 0 <"$pipe" && sleep 0.01 || break
        done
    done
    echo "cmd=abort exitcode=$status" >&$PMI_FD && read -r -t 2 -u $PMI_FD
fi
exit $status
