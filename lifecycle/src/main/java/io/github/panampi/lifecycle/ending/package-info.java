/** What the JVM does not tell a library about how a program ends, found out by other means. Internal. */
@NullMarked
package io.github.panampi.lifecycle.ending;

import org.jspecify.annotations.NullMarked;
