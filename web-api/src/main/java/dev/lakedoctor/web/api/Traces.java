package dev.lakedoctor.web.api;

import dev.lakedoctor.core.text.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Failures as the log may show them: an exception's message can quote the evidence. */
public final class Traces {
    private Traces() {}

    public static String masked(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return Secrets.mask(trace.toString());
    }
}
