package io.github.panampi.mpi.internal.codec;

import io.github.panampi.mpi.SerialCodec;
import java.security.Permission;
import java.security.PermissionCollection;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** The classes that every {@link SerialCodec} allows: those that hold values, and do nothing more when they are read. */
final class PlainData {
    /** The locks are here since the concurrent collections write theirs. */
    private static final Set<String> PACKAGES = Set.of(
            "java.math",
            "java.text",
            "java.time",
            "java.time.chrono",
            "java.time.temporal",
            "java.time.zone",
            "java.util",
            "java.util.concurrent.atomic",
            "java.util.concurrent.locks",
            "java.util.regex");

    /**
     * By name, since some are not public and some are in modules that may be absent. {@code URL} is left out, since
     * putting one in a set asks the name service. A lambda is allowed only if the class that it is written in is.
     */
    private static final Set<String> CLASSES = Set.of(
            "java.io.File",
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Character",
            "java.lang.Class",
            "java.lang.Double",
            "java.lang.Float",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Number",
            "java.lang.Object",
            "java.lang.Short",
            "java.lang.StackTraceElement",
            "java.lang.String",
            "java.lang.String$CaseInsensitiveComparator",
            "java.lang.StringBuffer",
            "java.lang.StringBuilder",
            "java.lang.invoke.SerializedLambda",
            "java.net.Inet4Address",
            "java.net.Inet6Address",
            "java.net.InetAddress",
            "java.net.InetSocketAddress",
            "java.net.SocketAddress",
            "java.net.URI",
            "java.sql.Date",
            "java.sql.Time",
            "java.sql.Timestamp",
            "java.util.logging.Level",
            "javax.naming.CompositeName",
            "javax.xml.namespace.QName",
            "sun.util.BuddhistCalendar",
            "sun.util.calendar.ZoneInfo");

    private PlainData() {}

    static boolean includes(Class<?> type) {
        // An interface is only ever the type of an array's slots or a lambda's home: a proxy is refused by its own
        // class.
        if (type.isPrimitive() || type.isInterface() || Enum.class.isAssignableFrom(type)) {
            return true;
        }
        if (!isInJdk(type)
                || Permission.class.isAssignableFrom(type)
                || PermissionCollection.class.isAssignableFrom(type)) {
            return false;
        }
        return PACKAGES.contains(type.getPackageName())
                || CLASSES.contains(type.getName())
                || Throwable.class.isAssignableFrom(type)
                || (type.getPackageName().equals("java.util.concurrent") && isContainer(type.getNestHost()));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isInJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return type.getModule().isNamed() && (loader == null || loader == ClassLoader.getPlatformClassLoader());
    }

    private static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }
}
