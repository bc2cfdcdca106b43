package dev.lakedoctor.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What a command line gave. */
record Outcome(int status, String out, String err) {
    static Outcome run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Outcome(status, out.toString(), err.toString());
    }
}
