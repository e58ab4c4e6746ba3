# Sourced by the scripts of a checkout: where things are, and building.

root=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd -P)
target=$root/tools/cli/target
source "$root/scripts/lib/command.bash"

have() { command -v "$1" >/dev/null; }

require_jdk() { need_jdk "run $root/scripts/demo, which can install one"; }

locate_built_command() { locate_command "$target/panampi-cli.jar" "$target/lib" "$target/aot"; }

# Finds a Maven that the set-up installed, if the system has none.
find_maven() {
    have mvn || PATH=$PATH:$cache/maven/bin
    have mvn
}

require_maven() {
    find_maven || die "Maven is needed to build. Install it (apt-get install maven), or run $root/scripts/demo."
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
    require_maven
    mkdir -p "$target"
    {
        flock 9
        # Another command may have built it while this one waited.
        (($# > 0)) || is_stale || return 0
        # Dated from the build's start, so that an edit made meanwhile counts as new.
        touch "$target/building"
        log=$(cd "$root" && mvn -B -q -T 2 -pl "tools/cli${1:+,$1}" -am package -Dmaven.test.skip 2>&1 </dev/null) ||
            die "the build failed:"$'\n'"$log"
        mv "$target/building" "$target/built"
    } 9>"$target/lock"
}
