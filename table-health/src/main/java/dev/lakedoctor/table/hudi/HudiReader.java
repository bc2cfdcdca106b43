package dev.lakedoctor.table.hudi;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads a Hudi table or its .hoodie folder. */
public final class HudiReader implements Reader {
    @Override
    public String accepts() {
        return "a Hudi table or its .hoodie folder";
    }

    @Override
    public int order() {
        return 10;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
