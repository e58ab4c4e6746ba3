/** The code that the manual quotes, a class for each page. {@link Guide} runs it and checks the results. */
@NullMarked
package io.github.panampi.samples.guide;

import org.jspecify.annotations.NullMarked;
