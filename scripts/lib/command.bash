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

# Sets $java to the command's JVM and $archive to its class data archive, from: its jar, the folder of the other jars,
# and the folder for the archive. The archive is named after what it was made from, so a stale one is never used.
locate_command() {
    local state
    [[ $1 != *:* ]] || die "a class path cannot hold a folder with a colon in its name. Move ${1%/*} elsewhere."
    # This JVM runs none of the user's code, and picocli's old class files would be verified anew at every start.
    java=("$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:-UsePerfData
        -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -cp "$1:$2/*")
    # A JVM refuses a second choice of collector, and these may hold one or name a file that does.
    [[ -n ${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-} ]] || java+=(-XX:+UseSerialGC)
    state=$(stat -L -c '%n %s %.Y' "$JAVA_HOME/lib/modules" "$1" "$2"/*.jar | cksum)
    archive=$3/${state%% *}.jsa
}

# Makes the archive unless it is there. An empty file stands for one that is being made, or could not be.
make_command_archive() {
    [[ ! -e $archive ]] && (mkdir -p "${archive%/*}" && set -o noclobber && : >"$archive") 2>/dev/null || return 0
    [[ ! -t 2 ]] || say "preparing for faster starts, once"
    trap 'rm -f "$archive"*; exit 130' INT
    (
        unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
        # Or the rehearsal would also make the ranks' archive, for every library.
        export PANAMPI_NO_BUILD=1
        find "${archive%/*}" -maxdepth 1 -name '*.jsa*' ! -name "${archive##*/}" -delete
        # The lines with @ have classes linked beforehand, and the JVM archives no old class that has been linked.
        "${java[@]}" -XX:DumpLoadedClassList="$archive.list" io.github.panampi.cli.Rehearsal &&
            sed -i '/^@.*picocli/d' "$archive.list" &&
            "${java[@]}" -Xshare:dump -XX:SharedClassListFile="$archive.list" -XX:SharedArchiveFile="$archive.new" &&
            mv -f "$archive.new" "$archive"
        rm -f "$archive".*
    ) </dev/null >/dev/null 2>&1 || true
    trap - INT
}

exec_command() {
    [[ ${1:-} != run || -n ${PANAMPI_NO_BUILD:-} ]] || make_command_archive
    # A JVM whose options rule out the archive should go on without a word.
    [[ ! -s $archive ]] || java+=(-XX:SharedArchiveFile="$archive" '-Xlog:cds*=off,aot*=off')
    exec "${java[@]}" io.github.panampi.cli.Panampi "$@"
}
