package dev.lakedoctor.cli;

import java.io.PrintWriter;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print shell completion for bash or zsh: source <(lakedoctor completion)")
final class CompletionCommand extends Subcommand {
    @Override
    int run(PrintWriter out, PrintWriter err) {
        out.print(AutoComplete.bash("lakedoctor", spec.root().commandLine()));
        return ExitStatus.OK;
    }
}
