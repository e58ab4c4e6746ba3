/** The C library, and all that depends on the operating system. Internal. */
@NullMarked
package io.github.panampi.lifecycle.os;

import org.jspecify.annotations.NullMarked;
