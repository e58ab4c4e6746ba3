/** Names from MPJ Express's native device that programs import by mistake. */
@NullMarked
package mpjdev.natmpjdev;

import org.jspecify.annotations.NullMarked;
