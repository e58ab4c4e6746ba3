/** Runs jextract on each ABI's headers, and derives the ABI-neutral calls and constants from its output. */
package io.github.panampi.generator;
