# Stands between the launcher and one rank's JVM. JavaJob passes it to bash -c, without the comments.

# The user may have exported a name that this script sets before it starts the JVM, which must get the user's value.
panampi_kept=()
for panampi_name in rank hydra errors state options settings command tagged notices paced word first pieces feeder \
    ending output; do
    [[ ! -v $panampi_name ]] || panampi_kept+=("$panampi_name=${!panampi_name}")
done

# Any of the launchers may run within a step of Slurm's, so that one's variable comes last.
rank=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${PMI_ID:-${PMIX_RANK:-${PALS_RANKID:-$MV2_COMM_WORLD_RANK}}}}}
rank=${rank:-${FLUX_TASK_RANK:-$SLURM_PROCID}}
export PANAMPI_RANK=$rank

# The connection to MPICH's launcher, if it is that one. With -pmi-port, each rank's library makes its own.
hydra=${MPI_LOCALNRANKS:+$PMI_FD}

# Bash's own "Killed" names no rank, so only the JVM keeps standard error.
exec {errors}>&2 2>/dev/null

# The JVM appends a line to this when it begins to open a library, has opened it, and has closed it: see RankScript.
# A line that is a path says how the names of the job's files in /dev/shm begin.
exec {state}<<<""
# Before bash 5.1 this is a file, which may be read-only.
[[ -p /proc/$$/fd/$state ]] || chmod u+w /proc/$$/fd/$state
options=("-Dpanampi.script.state=/proc/$$/fd/$state" "-Dpanampi.script.launcher=/proc/$PPID/exe")

# Adds JVM options to $chosen, and those of the files that they name. "?" stands for a file that cannot be read.
note_options() {
    local depth=$1 word line
    for word in "${@:2}"; do
        chosen+=" $word"
        word=${word//[\"\']/}
        case $word in @*) word=${word#@} ;; -XX:Flags=* | -XX:VMOptionsFile=*) word=${word#*=} ;; *) continue ;; esac
        [[ -f $word ]] && ((depth < 3)) || { chosen+=" ? " && continue; }
        while read -r line || [[ -n $line ]]; do
            [[ $line == \#* ]] || note_options $((depth + 1)) $line
        done <"$word"
    done
}

# Adds the defaults that a rank needs, where the user's options have not chosen otherwise.
add_defaults() {
    local commas=${SLURM_GTIDS//[^,]/} word chosen=
    local neighbours=${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-${PALS_LOCAL_SIZE:-$((${#commas} + 1))}}}
    note_options 0 "$@" $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $_JAVA_OPTIONS

    # G1 goes on collecting while an array is pinned. A JVM that sees one core or little memory would not choose it, and
    # one that is given two collectors does not start.
    [[ $chosen =~ \+Use(Serial|Parallel|Z|Shenandoah|Epsilon)GC|UseG1GC|\+AggressiveHeap|\ \?\  ]] ||
        options+=(-XX:+UseG1GC)

    # The kernel copies between processes twice as fast from huge pages, and a fresh heap takes fewer page faults. Where
    # it gives none, the JVM would warn. With pages of 64 KiB a huge one has 512 MiB, which each rank would fill several times.
    local pages=/sys/kernel/mm/transparent_hugepage/enabled huge=/sys/kernel/mm/transparent_hugepage/hpage_pmd_size
    if [[ -r $pages && $(<$pages) == *"[madvise]"* && -r $huge && $(<$huge) -le 33554432 ]] &&
        [[ ! $chosen =~ (Large|Huge)Pages|\+UseZGC|\ \?\  ]]; then
        options+=(-XX:+UseTransparentHugePages)
    fi

    # Left alone, each JVM may take a quarter of the memory. From four ranks on, those of a host divide three quarters.
    # -Xmx wins over a percentage by itself. The limit is the JVM's own default, which a percentage would lift.
    ((neighbours > 3)) && [[ ! $chosen =~ MaxRAM|ErgoHeapSizeLimit|AggressiveHeap ]] || return
    printf -v word %d.%03d $((75 / neighbours)) $((75000 / neighbours % 1000))
    options+=("-XX:MaxRAMPercentage=$word" -XX:ErgoHeapSizeLimit=29g)
}

# Launchers read words such as ":" and "--mca" even after the program's name, so each word arrives as "=WORD", or as
# "RANK=WORD" if it is for one rank. A bare "rank" stands for the rank's number. The other bare words are switches, and
# marks before and after the JVM's options. "ours:SETTING:NAME=VALUE" is a variable that the command has set. The JVM sets it
# again while its library starts, so that its children do not inherit it: see NativeEnvironment.
command=() settings= tagged= notices= paced=
for word; do
    case $word in
    =* | "$rank"=*) command+=("${word#*=}") ;;
    rank) command+=("$rank") ;;
    tag) tagged=yes ;;
    ours:*)
        [[ $word =~ :([^:]*):([^=]*)=(.*) && ${!BASH_REMATCH[2]} == "${BASH_REMATCH[3]}" ]] &&
            unset "${BASH_REMATCH[2]}" && settings+=" ${BASH_REMATCH[1]}"
        ;;
    paced) ((rank > 0)) || paced=yes ;;
    notices) notices=yes options+=("-Dpanampi.script.notices=/proc/$$/fd/$errors") ;;
    options) first=${#command[@]} ;;
    program)
        add_defaults "${command[@]:first}"
        [[ -z $settings ]] || options+=("-Dpanampi.script.settings=${settings# }")
        command=("${command[@]:0:first}" "${options[@]}" "${command[@]:first}")
        ;;
    esac
done
((${#panampi_kept[@]} == 0)) || command=(env "${panampi_kept[@]}" "${command[@]}")

# Tells the panampi command something, from any host. It takes these lines out of the job's output: see Notices.
notify() { [[ -z $notices ]] || printf '\036panampi:%s\n' "$*" >&$errors; }

# The descriptor on which standard input has come around Hydra: see HydraLauncher.
if [[ -n $PANAMPI_INPUT ]]; then
    ((rank > 0)) || exec <&$PANAMPI_INPUT
    exec {PANAMPI_INPUT}<&-
    unset PANAMPI_INPUT
fi

# Only Hydra needs what follows, but the command cannot tell if a launcher that it does not know is Hydra.
if [[ -n $paced && -z $MPI_LOCALNRANKS ]]; then
    notify all-input
    paced=
fi

# Where it cannot, it comes in pieces, each after its length and only when asked for: see PacedInput.
if [[ -n $paced ]]; then
    exec {pieces}<&0 < <(
        while notify more-input && read -r size; do dd bs="$size" count=1 iflag=fullblock || break; done
    )
    feeder=$!
fi

# Hydra and srun give the other ranks an input that never ends.
((rank == 0)) || exec </dev/null

# A launcher that ends the job signals the whole process group. Outlive the JVM, so that its shutdown hooks can finish.
ending=
trap ending=yes INT HUP
trap ending=TERM TERM
trap : USR1 USR2 PIPE

if [[ -n $tagged ]]; then
    # The launchers' own tags mark each write, and Java's printf makes several writes of one line.
    # A line that stays unfinished for a fifth of a second goes with a mark at its end: see TaggedLines.
    tag() {
        trap '' TERM INT HUP
        export -n PANAMPI_RANK
        local LC_ALL=C held= begun= waited=0 lines
        # Of bash's own ways to read, one waits for the line's end and the other loses a byte when its time is up.
        while mapfile lines < <(dd bs=64k count=1 | tr '\0' ' ') && ((${#lines[@]})); do
            lines[0]=$held${lines[0]} held=
            [[ ${lines[-1]} == *$'\n' ]] || { held=${lines[-1]} && unset 'lines[-1]'; }
            ((${#lines[@]} == 0)) || { printf "[$rank] %s" "${lines[@]}"; begun= waited=0; }
            [[ -n $held && -n $notices ]] || continue
            while ((++waited < 100)) && ! read -t 0; do sleep 0.02 && ((waited += 10)); done
            ((waited < 100)) || { printf '[%s] %s\037\n' "$rank" "$held"; held= begun=yes waited=0; }
        done
        [[ -z $held$begun ]] || printf '[%s] %s\n' "$rank" "$held"
    }
    set -o pipefail
    { "${command[@]}" 2>&1 >&$output | tag >&$errors; } {output}>&1 | tag
else
    "${command[@]}" 2>&$errors {errors}>&-
fi
status=$?

stage= segment=
while read -r -t 0 -u $state && read -r -u $state word; do
    case $word in /*) segment=$word ;; *) stage=$word ;; esac
done

if [[ $stage == open ]]; then
    # Open MPI's launcher misses some of the job's shared memory, or all if it was killed too.
    [[ -z $segment ]] || rm -f "$segment"*
    if [[ -z $ending ]] && ((status == 0)); then
        echo "panampi: rank $rank on $HOSTNAME ended with status 0 before closing, as by Runtime.halt or C's exit" >&$errors
        status=1
    fi
elif [[ -z $stage$ending ]] && ((status == 0)); then
    # Only the command can tell whether other ranks wait for this one.
    notify unopened "$rank"
fi

# MPICH 5 makes its shared memory before it waits for the other ranks, so no rank gets as far as to unlink it. The
# file's name holds the FNV-1a hash of the name that Hydra gave this job.
if [[ -n $hydra && $stage != open && $stage != closed ]] && ((status != 0)) && echo cmd=get_my_kvsname >&$hydra; then
    while read -r -t 2 -u $hydra word && [[ $word != *" kvsname="* ]]; do :; done
    if [[ $word =~ \ kvsname=([^ ]+) ]]; then
        for ((at = 0, hash = 2166136261; at < ${#BASH_REMATCH[1]}; at++)); do
            printf -v word %d "'${BASH_REMATCH[1]:at:1}"
            ((hash = (hash ^ word) * 16777619 & 0xffffffff))
        done
        printf -v segment /dev/shm/mpich_shm_%x_ $hash
        rm -f "$segment"*
    fi
fi

# Hydra fails the job if a piece that is on its way finds the pipe closed.
if [[ -n $paced ]]; then
    kill $feeder
    exec </dev/null
    [[ -n $ending ]] || ((status != 0)) || { notify enough-input && cat <&$pieces >/dev/null; }
fi

# The status of srun is the highest of its tasks, and so often that of one which it has killed.
[[ -n $ending$hydra$OMPI_COMM_WORLD_RANK ]] || ((status == 0)) || notify failed $status

if [[ -z $ending ]] && ((status > 128 && status < 160)); then
    echo "panampi: rank $rank on $HOSTNAME was killed by SIG$(kill -l $status) (status $status)" >&$errors
fi

# The launcher kills every rank once one has gone, so stay while the others' hooks run. A second signal ends this.
if [[ $ending == TERM ]]; then
    env -u PANAMPI_RANK sleep 3
fi

# Left alone, Hydra would wait for ever for a rank that failed before MPI_Init, and after it would print a banner and
# mix this status with those of the ranks it kills. A rank that has finalized has no connection left to write to.
if [[ -n $hydra ]] && ((status != 0)); then
    # An abort discards the output that Hydra has not read yet. "read -t 0" only looks.
    for pipe in /proc/$$/fd/{1,$errors}; do
        for _ in {1..200}; do
            [[ -p $pipe ]] && read -t 0 <"$pipe" && sleep 0.01 || break
        done
    done
    [[ -z $segment ]] || rm -f "$segment"*
    echo "cmd=abort exitcode=$status" >&$hydra && read -r -t 2 -u $hydra
fi
exit $status
