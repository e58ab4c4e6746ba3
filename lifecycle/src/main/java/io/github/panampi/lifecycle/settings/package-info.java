/**
 * What panampi, a site and a launcher put into a library's environment. Programs have no need of this package. It is exported
 * for the same reason as the places of libraries.
 */
@NullMarked
package io.github.panampi.lifecycle.settings;

import org.jspecify.annotations.NullMarked;
