# Sourced by scripts/demo and scripts/test: installs what is missing, and says so.

source "$(dirname "${BASH_SOURCE[0]}")/java.bash"

# Installs a conda-forge package into a folder of the user's cache. Fails quietly where there is no conda.
conda_install() {
    local prefix=$cache/$1 package=$2 tool log
    for tool in micromamba mamba conda; do
        have $tool || continue
        say "installing $package from conda-forge into $prefix, with $tool"
        mkdir -p "$cache"
        log=$($tool create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package" 2>&1) &&
            return 0
        say "$tool failed:"$'\n'"$log"
    done
    return 1
}

# Installs Debian packages. Fails quietly without apt-get, or without the rights to use it.
apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120) log
    have apt-get || return 1
    if ((EUID != 0)); then
        sudo -n true 2>/dev/null || return 1
        apt=(sudo -n "${apt[@]}")
    fi
    say "installing Debian's $*, with apt-get"
    log=$({ "${apt[@]}" update; "${apt[@]}" install --no-install-recommends "$@"; } 2>&1) && return 0
    say "apt-get failed:"$'\n'"$log"
    return 1
}

set_up_build_tools() {
    find_jdk || { { conda_install jdk-25 openjdk=25 || apt_install openjdk-25-jdk-headless; } && find_jdk; } ||
        die "JDK 25 or later is needed. Install one, and set JAVA_HOME to it."
    find_maven || { { conda_install maven maven || apt_install maven; } && find_maven; } ||
        die "Maven is needed. Install it, as with 'sudo apt-get install maven'."
}

install_openmpi5() { conda_install openmpi-5.0.11 openmpi=5.0.11; }
install_mpich5() { conda_install mpich-5.0.2 mpich=5.0.2; }
install_openmpi4() { apt_install openmpi-bin libopenmpi-dev; }
install_mpich4() { apt_install mpich libmpich-dev; }

has_openmpi5() { [[ -x $cache/openmpi-5.0.11/bin/mpiexec && -e $cache/openmpi-5.0.11/lib/libmpi.so.40 ]]; }
has_mpich5() { [[ -x $cache/mpich-5.0.2/bin/mpiexec && -e $cache/mpich-5.0.2/lib/libmpi.so.12 ]]; }
has_openmpi4() { [[ -x /usr/bin/mpiexec.openmpi && -e /usr/lib/x86_64-linux-gnu/openmpi/include/mpi.h ]]; }
has_mpich4() { [[ -x /usr/bin/mpiexec.hydra && -e /usr/include/x86_64-linux-gnu/mpich/mpi.h ]]; }

# Outside CI, the tests that need what is missing are reported as skipped.
report_missing() {
    [[ ${CI:-} != true ]] || die "$1 is missing, and CI=true. $2"
    say "$1 is missing, so its tests will be skipped. $2"
}

set_up_matrix() {
    local conda="Install micromamba, mamba or conda, and run this again."
    has_openmpi5 || install_openmpi5 || report_missing "Open MPI 5" "$conda"
    has_mpich5 || install_mpich5 || report_missing "MPICH 5" "$conda"
    has_openmpi4 || install_openmpi4 || report_missing "Open MPI 4" "Install Debian's openmpi-bin and libopenmpi-dev."
    has_mpich4 || install_mpich4 || report_missing "MPICH 4" "Install Debian's mpich and libmpich-dev."
}

# Prints the id of one library of the matrix, which is installed first if there is none.
one_library() {
    local id
    for id in openmpi5 openmpi4 mpich5 mpich4; do
        "has_$id" && echo $id && return
    done
    for id in openmpi5 openmpi4; do
        "install_$id" && echo $id && return
    done
    die "no library of the test matrix is installed. Install micromamba, or Debian's openmpi-bin and libopenmpi-dev."
}

set_up_test_tools() {
    local tool missing=()
    PATH=$PATH:/usr/sbin:/sbin
    # Each is COMMAND:PACKAGE.
    for tool in gcc:gcc nm:binutils ip:iproute2 nft:nftables eztrace:eztrace otf2-print:otf2-tools; do
        have "${tool%:*}" || missing+=("${tool#*:}")
    done
    [[ -e /usr/include/stdio.h ]] || missing+=(libc6-dev)
    /usr/bin/python3 -c 'import numpy' 2>/dev/null || missing+=(python3-numpy)
    [[ -e /usr/lib/x86_64-linux-gnu/libfftw3_mpi.so.3 ]] || missing+=(libfftw3-mpi3)
    ((${#missing[@]} == 0)) || apt_install "${missing[@]}" ||
        say "some tests need these, which could not be installed: ${missing[*]}"
}
