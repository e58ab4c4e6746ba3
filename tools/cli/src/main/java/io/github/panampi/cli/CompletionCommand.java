package io.github.panampi.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code panampi completion}. */
@Command(
        name = "completion",
        description = "Prints a script that completes this command's options in bash and zsh.",
        footer = "  source <(panampi completion)")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        System.out.print(AutoComplete.bash("panampi", Commands.commandLine()));
    }
}
