plugins { application }
repositories { mavenLocal() }
dependencies { implementation("io.github.panampi:panampi-mpi:0.1.0") }
application {
    mainClass = "Count"
    applicationDefaultJvmArgs = listOf("--enable-native-access=ALL-UNNAMED")
}
