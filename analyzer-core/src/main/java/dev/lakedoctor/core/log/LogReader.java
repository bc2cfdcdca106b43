package dev.lakedoctor.core.log;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads a stack trace or driver log. */
public final class LogReader implements Reader {
    @Override
    public String accepts() {
        return "a stack trace or driver log";
    }

    @Override
    public int order() {
        return 50;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
