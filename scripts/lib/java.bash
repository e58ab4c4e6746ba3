# Sourced by the scripts: where things are, finding a JDK, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
target=$root/tools/cli/target
cache=${XDG_CACHE_HOME:-$HOME/.cache}/panampi

say() { printf 'panampi: %s\n' "$*" >&2; }
die() {
    say "$@"
    exit 1
}
have() { command -v "$1" >/dev/null; }

is_jdk_25() {
    [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25))
}

# Exports JAVA_HOME as a JDK 25 or later, whichever java is the default.
find_jdk() {
    local home on_path
    on_path=$(readlink -f "$(command -v java)") || true
    for home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /opt/*jdk* \
        "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* "$cache/jdk-25/lib/jvm"; do
        if is_jdk_25 "$home"; then
            export JAVA_HOME=$home
            return 0
        fi
    done
    return 1
}

require_jdk() {
    find_jdk || die "JDK 25 or later is needed, and there is none at JAVA_HOME, on PATH or under /usr/lib/jvm." \
        "Install one and set JAVA_HOME to it, or run $root/scripts/demo, which can install one."
}

# Finds a Maven that the set-up installed, if the system has none.
find_maven() {
    have mvn || PATH=$PATH:$cache/maven/bin
    have mvn
}

is_stale() {
    [[ ! -f $target/built || ! -f $target/panampi-cli.jar || ! -d $target/lib ]] ||
        [[ -n $(find "$root"/{pom.xml,lifecycle,bindings,shmem,tools} \
            \( -name target -o -path '*/src/test' \) -prune -o \
            \( -name pom.xml -o -path '*/src/*' \) -newer "$target/built" -print -quit) ]]
}

# Builds the command and its jars, and any further modules (a list with commas). Maven is heard only if it fails.
build() {
    local log
    find_maven || die "Maven is needed to build. Install it (apt-get install maven), or run $root/scripts/demo."
    mkdir -p "$target"
    {
        flock 9
        # Another command may have built it while this one waited.
        (($# > 0)) || is_stale || return 0
        # Dated from the build's start, so that an edit made meanwhile counts as new.
        touch "$target/building"
        log=$(cd "$root" && mvn -B -q -pl "tools/cli${1:+,$1}" -am package -Dmaven.test.skip=true 2>&1 </dev/null) ||
            die "the build failed:"$'\n'"$log"
        mv "$target/building" "$target/built"
    } 9>"$target/lock"
}
