/** How a buffer reaches native code: in place where that is safe, else through pooled copies. Internal. */
@NullMarked
package io.github.panampi.lifecycle.memory;

import org.jspecify.annotations.NullMarked;
