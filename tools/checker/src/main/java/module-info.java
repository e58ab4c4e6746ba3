import org.jspecify.annotations.NullMarked;

/** The checker. It has no API: it is a service, which the property {@code panampi.check} turns on. */
@NullMarked
module io.github.panampi.checker {
    requires io.github.panampi.lifecycle;
    requires static org.jspecify;

    provides io.github.panampi.tool.Tool with
            io.github.panampi.checker.Checker;
}
