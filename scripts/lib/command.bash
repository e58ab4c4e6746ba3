# Sourced by the scripts of a checkout and by the archive's bin/panampi: finding a JDK, and starting the command.

cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/panampi

say() { printf 'panampi: %s\n' "$*" >&2; }
die() {
    say "$@"
    exit 1
}

is_jdk_25() {
    [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25))
}

# Exports JAVA_HOME as a JDK 25 or later, whichever java is the default.
find_jdk() {
    local home on_path
    is_jdk_25 "${JAVA_HOME:-}" && return
    on_path=$(readlink -f "$(command -v java)") || true
    for home in "${on_path%/bin/java}" /usr/lib/jvm/* /opt/*jdk* "${CONDA_PREFIX:-/usr}/lib/jvm" \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "$cache/jdk-25/lib/jvm"; do
        if is_jdk_25 "$home"; then
            export JAVA_HOME=$home
            return 0
        fi
    done
    return 1
}

# Takes a further way to get a JDK, for the message.
need_jdk() {
    [[ $OSTYPE == linux* ]] || die "this command runs only on Linux, and this system is $OSTYPE."
    find_jdk || die "JDK 25 or later is needed, and there is none at JAVA_HOME, on PATH or under /usr/lib/jvm." \
        "Install one and set JAVA_HOME to it, or $1."
}

# Sets $java to the command's JVM, from: its jar, the folder of the other jars, and the folder for its AOT caches. Their
# names begin with $stem, which tells what they were made from, so a stale one is never used.
locate_command() {
    local state
    [[ $1 != *:* ]] || die "a class path cannot hold a folder with a colon in its name. Move ${1%/*} elsewhere."
    # This JVM runs none of the user's code, and picocli's old class files would be verified anew at every start. A JVM
    # whose options rule out the cache should go on without a word.
    java=("$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:-UsePerfData '-Xlog:cds*=off,aot*=off'
        -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:-AOTAdapterCaching -XX:-AOTRecordTraining
        -XX:-AOTReplayTraining -XX:ArchiveRelocationMode=0 -cp "$1:$2/panampi-launch.jar:$2/*")
    state=$(stat -L -c '%n %s %.Y' "$JAVA_HOME/lib/modules" "$1" "$2"/*.jar | cksum)
    stem=$3/${state%% *}
}

# Makes the cache for a kind of program, unless it is there. An empty file stands for one that is being made, or could not be.
make_command_cache() {
    local file=$stem.$1.aot
    [[ ! -e $file ]] && (mkdir -p "${stem%/*}" && set -o noclobber && : >"$file") 2>/dev/null || return 0
    [[ ! -t 2 ]] || say "preparing for faster starts, once"
    trap 'rm -rf "$file" "$file".*; exit 130' INT
    (
        java+=(-XX:+UseSerialGC)
        unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
        # Or the rehearsal would also make the ranks' cache.
        export PANAMPI_NO_BUILD=1
        find "${stem%/*}" -maxdepth 1 \( -name '*.aot*' -o -name '*.jsa' \) ! -name "${stem##*/}.*" -exec rm -rf {} +
        "${java[@]}" -XX:AOTMode=record -XX:AOTConfiguration="$file.conf" io.github.panampi.cli.Rehearsal "$1" "$file.work" &&
            "${java[@]}" -XX:AOTMode=create -XX:AOTConfiguration="$file.conf" -XX:AOTCache="$file.new" &&
            mv -f "$file.new" "$file"
        rm -rf "$file".*
    ) </dev/null >/dev/null 2>&1 || true
    trap - INT
}

exec_command() {
    local kind=compiled
    [[ "$* " != *".java "* ]] || kind=source
    # The user's options may choose a collector or a cache, or name a file that does. A JVM refuses a second choice.
    if [[ ! ${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-} =~ GC|Aggressive|AOT|[Ss]hare|@|File=|Flags= ]]; then
        [[ ${1:-} != run || -n ${PANAMPI_NO_BUILD:-} ]] || make_command_cache $kind
        java+=(-XX:+UseSerialGC)
        [[ ! -s $stem.$kind.aot ]] || java+=(-XX:AOTCache="$stem.$kind.aot")
    fi
    exec "${java[@]}" io.github.panampi.cli.Panampi "$@"
}
