import org.jspecify.annotations.NullMarked;

/** The profiler. It has no API: it is a service, which the property {@code panampi.profile} turns on. */
@NullMarked
module io.github.panampi.profiler {
    requires io.github.panampi.lifecycle;
    requires jdk.jfr;
    requires jdk.management;
    requires static org.jspecify;

    provides io.github.panampi.tool.Tool with
            io.github.panampi.profiler.Profiler;
}
