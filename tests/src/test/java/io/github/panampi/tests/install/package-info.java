/** panampi away from its checkout. The classes end in Check, so that only {@code scripts/check-install} runs them. */
package io.github.panampi.tests.install;
