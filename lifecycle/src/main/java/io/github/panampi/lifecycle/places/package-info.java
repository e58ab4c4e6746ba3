/**
 * Where panampi looks for MPI libraries. Programs have no need of this package. It is exported because a build tool may put the
 * JUnit extension on the class path and this module on the module path.
 */
@NullMarked
package io.github.panampi.lifecycle.places;

import org.jspecify.annotations.NullMarked;
