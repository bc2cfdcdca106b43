package dev.lakedoctor.cli.commands;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command whose only output is its answer. */
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    /** Does the work, and gives the exit status. */
    abstract int run(PrintWriter out, PrintWriter err) throws IOException;

    @Override
    public final Integer call() throws IOException {
        return runQuietly(spec.commandLine().getOut(), spec.commandLine().getErr());
    }

    /** Runs with the libraries' logging off, which must be done before any is loaded. */
    public final int runQuietly(PrintWriter out, PrintWriter err) throws IOException {
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        // Google's connector logs through the JDK, which has no handler if a class that does nothing configures it.
        System.setProperty("java.util.logging.config.class", "java.lang.Object");
        return run(out, err);
    }
}
